// Search over the whole course. The index and MiniSearch load when the dialog first opens.
(() => {
  const dialog = document.querySelector("dialog.search");
  if (!dialog) return;
  const { element } = exactbook;
  const field = dialog.querySelector("input");
  const status = dialog.querySelector(".search-status");
  const results = dialog.querySelector(".search-results");
  const SHOWN = 20;
  const EXCERPT = 170;

  // Scripts without spaces are taken a character at a time.
  const UNSPACED = "\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Thai}";
  const WORD = new RegExp(`[${UNSPACED}]|(?:(?![${UNSPACED}])[\\p{L}\\p{N}\\p{M}])+`, "gu");
  const fold = (word) => word.normalize("NFKD").replace(/[\u0300-\u036f]/g, "").toLowerCase();

  const load = (src) =>
    new Promise((onload, onerror) => document.head.append(element("script", { src, onload, onerror })));

  /** Every lesson as `[url, title, sections]`, and each section as `[anchor, title, text]`. */
  exactbook.lessons = async () => {
    if (!exactbook.searchIndex) await load(dialog.dataset.index);
    return exactbook.searchIndex;
  };

  async function prepare() {
    const [lessons] = await Promise.all([exactbook.lessons(), load(dialog.dataset.engine)]);
    const sections = lessons.flatMap(([url, lesson, sections]) =>
      sections.map(([anchor, title, text]) => ({ url, lesson, anchor, title, text })),
    );
    const engine = new MiniSearch({
      fields: ["title", "text"],
      tokenize: (text) => text.match(WORD) ?? [],
      processTerm: fold,
      searchOptions: {
        boost: { title: 4 },
        combineWith: "AND",
        prefix: true,
      },
    });
    await engine.addAllAsync(sections.map((section, id) => ({ ...section, id })), { chunkSize: 200 });
    return (query) => {
      // Misspellings are forgiven only when the words as typed find nothing.
      const exact = engine.search(query);
      const hits = exact.length > 0 ? exact : engine.search(query, { fuzzy: 0.25 });
      return hits.map(({ id, terms }) => ({ ...sections[id], terms }));
    };
  }

  const found = (text, terms) => [...text.matchAll(WORD)].filter(([w]) => terms.includes(fold(w)));

  function marked(text, terms) {
    const nodes = [];
    let end = 0;
    for (const { 0: word, index } of found(text, terms)) {
      nodes.push(text.slice(end, index), element("mark", {}, word));
      end = index + word.length;
    }
    return [...nodes, text.slice(end)];
  }

  /** The stretch of text with most of the different words sought. */
  function excerpt(text, terms) {
    const hits = found(text, terms).slice(0, 100);
    const near = ({ index }) => hits.filter((h) => h.index >= index && h.index < index + EXCERPT / 2);
    const variety = hits.map((hit) => new Set(near(hit).map(([word]) => fold(word))).size);
    const start = Math.max(0, (hits[variety.indexOf(Math.max(...variety))]?.index ?? 0) - 45);
    let stretch = text.slice(start, start + EXCERPT);
    if (start > 0) stretch = stretch.replace(/^(\S{0,20}\s)?/, "… ");
    if (start + EXCERPT < text.length) stretch = stretch.replace(/(\s\S{0,20})?$/, " …");
    return stretch;
  }

  function result({ url, lesson, anchor, title, text, terms }) {
    const link = element(
      "a",
      { href: new URL(anchor ? `${url}#${anchor}` : url, exactbook.root) },
      element("strong", {}, ...marked(title, terms)),
      anchor ? element("small", {}, ` ${lesson}`) : "",
      element("p", {}, ...marked(excerpt(text, terms), terms)),
    );
    return element("li", {}, link);
  }

  let ready;
  async function update() {
    let search;
    try {
      if (!ready) status.textContent = "Loading the index…";
      search = await (ready ??= prepare());
    } catch {
      ready = undefined;
      status.textContent = "The index could not be loaded. Check the connection, or reload the page.";
      return;
    }
    const query = field.value.trim();
    const hits = search(query);
    results.replaceChildren(...hits.slice(0, SHOWN).map(result));
    if (!query) status.textContent = "Type a word. The arrow keys choose a result, and Enter opens it.";
    else if (hits.length > SHOWN) status.textContent = `The best ${SHOWN} of ${hits.length} results`;
    else status.textContent = hits.length ? exactbook.count(hits.length, "result") : "No results";
  }

  function open() {
    if (!dialog.open) dialog.showModal();
    field.select();
    update();
  }

  const opener = document.querySelector(".search-button");
  opener?.addEventListener("click", open);
  if (opener && /Mac/.test(navigator.userAgent)) opener.querySelector("kbd").textContent = "⌘K";
  addEventListener("keydown", (event) => {
    if (event.key !== "k" || !(event.ctrlKey || event.metaKey) || event.defaultPrevented) return;
    event.preventDefault();
    open();
  });

  field.addEventListener("input", update);
  field.form.addEventListener("submit", async (event) => {
    event.preventDefault();
    await update();
    results.querySelector("a")?.click();
  });
  dialog.addEventListener("click", ({ target }) => {
    if (target === dialog || target.closest("a, button")) dialog.close();
  });
  dialog.addEventListener("keydown", (event) => {
    if (event.isComposing) return;
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const stops = [field, ...results.querySelectorAll("a")];
    if (step) stops.at((stops.indexOf(document.activeElement) + step) % stops.length).focus();
    // A search field would spend the first Escape on emptying itself.
    else if (event.key === "Escape") dialog.close();
    else return;
    event.preventDefault();
  });
})();
