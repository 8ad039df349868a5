// A reader's work as a file: notes as Markdown, and everything as JSON, out and back in.
(() => {
  const controls = document.querySelector(".notes .transfer");
  if (!controls) return;
  const { count, notes, storage } = exactbook;
  const { course, page: thisPage } = document.documentElement.dataset;
  const FORMAT = "exactbook-work";
  const VERSION = 1;
  const MEGABYTES = 20;
  const stem = storage.perFile ? `${course}-${thisPage.replace(/\.html$/, "")}` : course;

  /** Escaped, so that what was typed is what a Markdown viewer shows. */
  const literal = (text) =>
    text
      .replace(/[\\`*_[\]<>&$|~#]/g, "\\$&")
      .replace(/^([ \t]*)([-+=])/gm, "$1\\$2")
      .replace(/^([ \t]*\d+)([.)])/gm, "$1\\$2");

  async function exportMarkdown() {
    const all = notes.all();
    if (all.length === 0) return notes.say("There are no notes to export yet.");
    const lessons = await exactbook.lessons().catch(() => []);
    // In the course's order, and then any lesson that the course no longer has.
    const titles = new Map(lessons.map(([url, title]) => [decodeURIComponent(url), title]));
    const lines = [`# Notes on ${literal(document.querySelector(".course-title")?.text ?? course)}`];
    for (const page of new Set([...titles.keys(), ...all.map((note) => note.page)])) {
      const items = all
        .filter((note) => note.page === page)
        .map(({ value }) => `- [${value.done ? "x" : " "}] ${literal(value.text)}`)
        .map((item) => item.replace(/\n+/g, "  \n  "));
      if (items.length > 0) lines.push("", `## ${literal(titles.get(page) ?? page)}`, "", ...items);
    }
    exactbook.download(`${stem}-notes.md`, `${lines.join("\n")}\n`);
    notes.say(`Exported ${count(all.length, "note")}.`);
  }

  function exportWork() {
    const entries = storage
      .entries()
      .filter(({ page }) => page !== "")
      .map(({ page, key, value, problem, text }) =>
        problem ? { page, key: `damaged:${key}`, value: text } : { page, key, value },
      );
    const work = { format: FORMAT, version: VERSION, course, exported: new Date(), entries };
    exactbook.download(`${stem}-work.json`, `${JSON.stringify(work, null, 2)}\n`);
    const scope = storage.perFile ? "this lesson" : "the whole course";
    notes.say(`Exported ${count(entries.length, "item")} from ${scope}.`);
  }

  async function readWork(file) {
    if (file.size > MEGABYTES * 1e6) throw new Error(`it is larger than ${MEGABYTES} MB`);
    const work = await new Response(file).json().catch(() => null);
    if (work?.format !== FORMAT) throw new Error("it is not a whole file of exported work");
    if (work.version > VERSION) throw new Error("it comes from a newer edition of the course");
    if (work.course !== course) throw new Error(`it belongs to another course, “${work.course}”`);
    const sound = (entry) =>
      typeof entry?.page === "string" &&
      typeof entry.key === "string" &&
      storage.fits(entry.key, entry.value);
    if (!Array.isArray(work.entries) || !work.entries.every(sound)) throw new Error("it is damaged");
    return work.entries;
  }

  /** Write the entries, and say how that went. */
  function put(entries) {
    const refused = entries.filter(({ page, key, value }) => !storage.write(page, key, value));
    const mine = entries.filter(({ page, key }) => page === thisPage && !key.startsWith("note:"));
    for (const { page, key } of mine) storage.changed(page, key);
    for (const key of ["note:", "finished"]) storage.changed("", key);
    const report = `Imported ${count(entries.length - refused.length, "item")}.`;
    return refused.length > 0 ? `${report} ${refused.length} could not be saved.` : report;
  }

  /** Nothing here is replaced unasked. A note whose words differ is kept in both versions. */
  function merge(entries) {
    const reachable = entries.filter(({ page }) => !storage.perFile || page === thisPage);
    const identity = ({ page, value }) => JSON.stringify([page, value.created, value.text]);
    const knownNotes = new Set(notes.all().map(identity));
    const fresh = [];
    const clashing = [];
    for (const entry of reachable) {
      const here = storage.read(entry.page, entry.key);
      if (JSON.stringify(here) === JSON.stringify(entry.value)) continue;
      if (!entry.key.startsWith("note:")) (here === undefined ? fresh : clashing).push(entry);
      else if (!knownNotes.has(identity(entry))) {
        fresh.push(here === undefined ? entry : { ...entry, key: notes.newKey() });
      } else if (here?.text === entry.value.text) clashing.push(entry);
    }

    let report = put(fresh);
    if (reachable.length < entries.length) {
      const left = count(entries.length - reachable.length, "item");
      report += ` Left out ${left} of other lessons: import the same file on each of those.`;
    }
    if (clashing.length === 0) return notes.say(report);
    report += ` For ${count(clashing.length, "item")} this browser has another version, and kept it.`;
    notes.say(report, "Use the file’s versions", () => {
      notes.say(put(clashing));
      controls.querySelector("[value=import]").focus();
    });
  }

  const picker = controls.querySelector("input");
  picker.addEventListener("change", async () => {
    const [file] = picker.files;
    if (!file) return;
    const refuse = (error) => notes.say(`Nothing was imported from ${file.name}: ${error.message}.`);
    await readWork(file).then(merge, refuse);
    picker.value = "";
  });
  const actions = { markdown: exportMarkdown, export: exportWork, import: () => picker.click() };
  for (const button of controls.querySelectorAll("button")) button.onclick = actions[button.value];
})();
