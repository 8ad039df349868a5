// What a reader leaves in the browser. Each key is an item of its own in localStorage, so that two
// tabs at work on different things never write over each other. See docs/reading.md for the format.
(() => {
  const VERSION = 1;
  const PROBLEMS = {
    blocked: "This browser does not let the page save. Export your work before you leave.",
    full: "This browser’s storage is full, so your last change is not saved. Export your work.",
    damaged: "Some saved work is damaged and cannot be shown. It is kept, and exports include it.",
    newer: "Some work was saved by a newer edition of this course, and cannot be changed here.",
  };

  const { course, page: thisPage } = document.documentElement.dataset;
  const onDisk = location.protocol === "file:";
  // On disk the folder does not count, so that work outlives a move or a newly unzipped release.
  const prefix = `exactbook:${JSON.stringify([course, onDisk ? "" : exactbook.root.pathname])}:`;
  const nameOf = (page, key) => prefix + JSON.stringify([page, key]);

  // What the browser refused lives here until the page closes, so that it can still be exported.
  const unsaved = new Map();
  const watchers = [];
  const reported = new Set();

  function report(problem, interrupt) {
    exactbook.whenParsed(() => {
      const line = document.querySelector(".store-problem");
      if (line) Object.assign(line, { hidden: false, textContent: PROBLEMS[problem] });
    });
    if (interrupt && !reported.has(problem)) {
      reported.add(problem);
      exactbook.warn(PROBLEMS[problem]);
    }
  }

  function attempt(action, { writing = false } = {}) {
    try {
      return action(localStorage);
    } catch (error) {
      report(error.name === "QuotaExceededError" ? "full" : "blocked", writing);
      return undefined;
    }
  }

  function parse(text) {
    try {
      return JSON.parse(text);
    } catch {
      return undefined;
    }
  }

  /** `{value}` if the item is sound or absent, and else `{problem, text}`. */
  function load(page, key) {
    const name = nameOf(page, key);
    const text = unsaved.get(name) ?? attempt((storage) => storage.getItem(name)) ?? null;
    if (text === null) return {};
    const item = parse(text);
    if (item?.version === VERSION && exactbook.storage.fits(key, item.value)) return item;
    return { problem: item?.version > VERSION ? "newer" : "damaged", text };
  }

  function read(page, key) {
    const { value, problem } = load(page, key);
    if (problem) report(problem, true);
    return value;
  }

  /** Store `value`, or remove the key if it is undefined. What cannot be read is never lost. */
  function write(page, key, value) {
    const name = nameOf(page, key);
    const pack = (value) => JSON.stringify({ version: VERSION, value });
    const { problem, text } = load(page, key);
    if (problem === "newer") {
      report(problem, true);
      return false;
    }
    const save = (storage) => {
      if (problem) storage.setItem(nameOf(page, `damaged:${key}:${Date.now()}`), pack(text));
      if (value === undefined) storage.removeItem(name);
      else storage.setItem(name, pack(value));
      return true;
    };
    const saved = attempt(save, { writing: true }) ?? false;
    if (saved || value === undefined) unsaved.delete(name);
    else unsaved.set(name, pack(value));
    if (saved && unsaved.size === 0) reported.delete("full");
    return saved;
  }

  function addressOf(name) {
    const address = name.startsWith(prefix) && parse(name.slice(prefix.length));
    return Array.isArray(address) && address.length === 2 ? address.map(String) : null;
  }

  /** Every `{page, key, value}` of this course. One that cannot be read has `text` instead. */
  function entries() {
    const names = new Set([...(attempt(Object.keys) ?? []), ...unsaved.keys()]);
    const addresses = [...names].sort().map(addressOf).filter(Boolean);
    return addresses.map(([page, key]) => ({ page, key, ...load(page, key) }));
  }

  /** Tell watchers of a change that they did not make. With no key, anything may have changed. */
  const changed = (page, key) => watchers.forEach((watcher) => watcher(page, key));

  addEventListener("storage", (event) => {
    const address = event.key === null ? [] : addressOf(event.key);
    if (address) changed(...address);
  });
  addEventListener("pageshow", (event) => event.persisted && changed());

  const SHAPES = {
    note: (note) =>
      typeof note?.text === "string" &&
      typeof note.done === "boolean" &&
      typeof note.created === "string",
    question: (answer) => Array.isArray(answer?.chosen),
    finished: (finished) => finished === true,
  };

  /** The whole course's store. The page "" holds what belongs to no lesson. */
  exactbook.storage = {
    read,
    write,
    entries,
    changed,
    watch: (watcher) => watchers.push(watcher),
    isSaved: (page, key) => !unsaved.has(nameOf(page, key)),
    fits(key, value) {
      const kind = key.split(":")[0];
      return Object.hasOwn(SHAPES, kind) ? SHAPES[kind](value) : value !== undefined;
    },
    // Only Chromium is known to share one store among files. Firefox has one for each.
    perFile: onDisk && !/Chrome\//.test(navigator.userAgent),
  };

  /** This page's share of it. */
  exactbook.store = {
    read: (key) => read(thisPage, key),
    write: (key, value) => write(thisPage, key, value),
    remove: (key) => write(thisPage, key, undefined),
    watch: (key, callback) =>
      watchers.push((page, changedKey) => {
        const affected = page === undefined || (page === thisPage && changedKey === key);
        if (affected) callback(read(thisPage, key));
      }),
  };
})();
