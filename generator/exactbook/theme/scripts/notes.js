// Notes on a lesson: add, tick off, edit, and delete with undo.
(() => {
  const section = document.querySelector("section.notes");
  if (!section) return;
  const { element, storage, store } = exactbook;
  const { page } = document.documentElement.dataset;
  const list = section.querySelector(".note-list");
  const form = section.querySelector(".new-note");
  const field = form.querySelector("textarea");
  const [status, offer] = section.querySelector(".notes-status").children;
  const editors = new Map();
  const deleted = [];

  const newKey = () => `note:${crypto.getRandomValues(new BigUint64Array(1))[0].toString(36)}`;

  /** The course's notes as `{page, key, value}`, oldest first. */
  const all = () =>
    storage
      .entries()
      .filter(({ page, key }) => key.startsWith("note:") && storage.read(page, key))
      .sort((a, b) => Date.parse(a.value.created) - Date.parse(b.value.created));

  /** Report under the list, with a button if there is something to offer. */
  function say(text, label = "", action = null) {
    status.textContent = text;
    Object.assign(offer, { hidden: !action, textContent: label, onclick: action });
  }

  function button(label, onclick) {
    const properties = { type: "button", className: "quiet", name: label, onclick };
    return element("button", properties, label);
  }

  function row(key, note) {
    const done = element("input", { type: "checkbox", name: "done", checked: note.done });
    done.onchange = () => {
      store.write(key, { ...(store.read(key) ?? note), done: done.checked });
      show();
    };
    const text = element("span", { className: "note-text", id: key }, note.text);
    const buttons = [button("Edit", () => edit(key, note)), button("Delete", () => remove(key))];
    for (const each of buttons) each.setAttribute("aria-describedby", key);
    const item = element("li", {}, element("label", {}, done, text));
    if (!storage.isSaved(page, key)) {
      item.append(element("span", { className: "note-unsaved" }, "Not saved"));
    }
    item.append(element("span", { className: "note-buttons" }, ...buttons));
    item.dataset.key = key;
    return item;
  }

  /** Redraw the list. Open editors keep their words, and the focus stays where it is or is sent. */
  function show(focusKey, focusName) {
    const focused = list.contains(document.activeElement) ? document.activeElement : null;
    const mine = all().filter((entry) => entry.page === page);
    const rows = new Map(mine.map(({ key, value }) => [key, row(key, value)]));
    for (const [key, editor] of editors) rows.set(key, editor);
    focusKey ??= focused?.closest("li").dataset.key;
    focusName ??= focused?.name;
    list.replaceChildren(...rows.values());
    rows.get(focusKey)?.querySelector(`[name="${focusName}"]`)?.focus();
  }

  function add(text) {
    const note = { text, done: false, created: new Date().toISOString() };
    return store.write(newKey(), note);
  }

  function edit(key, before) {
    const close = () => {
      editors.delete(key);
      show(key, "Edit");
    };
    const input = element("textarea", { name: "text", rows: 3, required: true, value: before.text });
    input.ariaLabel = "Edit note";
    const save = element("button", { className: "primary", name: "Save" }, "Save");
    const editor = element("form", {}, input, save, " ", button("Cancel", close));
    editor.onkeydown = (event) => {
      if (event.key === "Escape" && !event.isComposing) close();
    };
    editor.onsubmit = (event) => {
      event.preventDefault();
      const text = input.value.trim();
      const now = store.read(key) ?? before;
      if (!text) return;
      if (now.text === before.text || now.text === text) {
        store.write(key, { ...now, text });
      } else {
        add(text);
        say("Another tab changed this note meanwhile, so both versions are kept.");
      }
      close();
    };
    editors.set(key, element("li", {}, editor));
    editors.get(key).dataset.key = key;
    show(key, "text");
    input.selectionStart = input.value.length;
  }

  function remove(key) {
    deleted.push([key, store.read(key)]);
    store.remove(key);
    show();
    say("Note deleted.", "Undo", undo);
    offer.focus();
  }

  function undo() {
    const [key, note] = deleted.pop();
    store.write(key, note);
    if (deleted.length > 0) say("Note restored.", "Undo the deletion before", undo);
    else say("Note restored.");
    show(key, "done");
  }

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (!field.value.trim()) return;
    exactbook.announce(add(field.value.trim()) ? "Note added." : "Note added, but not saved.");
    field.value = "";
    store.remove("draft");
    show();
    field.focus();
  });
  section.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    event.target.form?.requestSubmit();
  });
  field.addEventListener("input", () => store.write("draft", field.value || undefined));
  field.value = store.read("draft") ?? "";

  section.querySelector(".store-per-file").hidden = !storage.perFile;
  storage.watch((_, key) => (key ?? "note:").startsWith("note:") && show());
  show();
  exactbook.notes = { all, newKey, say };
})();
