// A widget's form: what the reader did to it, and redrawing it without undoing any of that.
exactbook.fields = (() => {
  const MOST_FILE_BYTES = 4_000_000;
  const nameOf = (field) => field.dataset?.for ?? field.getAttribute?.("name");

  function textOf(field) {
    if (field.type === "checkbox") return field.checked ? field.value : "";
    if (!field.dataset.for) return field.value;
    // A slider stands for a text field, and carries the text of each of its stops.
    const text = JSON.parse(field.dataset.stops)[field.value];
    field.setAttribute("aria-valuetext", text);
    return (field.form.elements.namedItem(field.dataset.for).value = text);
  }

  // An edit is {name, value}. One that happens `once`, such as a press, is never sent twice.
  // One that is `quiet` waits for the next that is not.
  function listen(form, onEdit, onRefusal) {
    form.addEventListener("submit", (event) => event.preventDefault());
    form.addEventListener("click", ({ target }) => {
      const button = target.closest("button[name]");
      if (button) onEdit({ name: button.name, value: button.value, once: true });
    });
    form.addEventListener("input", async ({ target: field }) => {
      const name = nameOf(field);
      if (!name) return;
      if (field.type !== "file") {
        return onEdit({ name, value: textOf(field), quiet: "quiet" in field.dataset }, field);
      }
      const [file] = field.files;
      if (file?.size > MOST_FILE_BYTES) onRefusal(`${file.name} is over the limit of 4 MB.`);
      else if (file) onEdit({ name: `${name}/${file.name}`, value: await file.text(), once: true });
      field.value = "";
    });
  }

  // Fields named in `unsent` hold newer text than the HTML does, and are left alone.
  function morph(region, html, unsent = new Set()) {
    const focused = region.contains(document.activeElement) && document.activeElement;
    const focusedName = focused && nameOf(focused);
    Idiomorph.morph(region, html, {
      morphStyle: "innerHTML",
      callbacks: {
        beforeNodeMorphed: (node) => !unsent.has(nameOf(node)),
        beforeAttributeUpdated: (attribute) => attribute !== "open",
      },
    });
    if (!focused || (document.activeElement === focused && nameOf(focused) === focusedName)) return;
    const same = focusedName && region.querySelector(`[name="${CSS.escape(focusedName)}"]`);
    if (same) return same.focus({ preventScroll: true });
    if (region.contains(document.activeElement)) return;
    region.tabIndex = -1;
    region.focus({ preventScroll: true });
  }

  // Shows restored text at once, so that typing before Python answers adds to it.
  function fill(form, edits) {
    for (const { name, value } of edits) {
      const field = form.querySelector(`:is(input, select, textarea)[name="${CSS.escape(name)}"]`);
      if (field?.type === "checkbox") field.checked = Boolean(value);
      else if (field && !["file", "radio"].includes(field.type)) field.value = value;
    }
  }

  return { listen, morph, fill };
})();
