// Finished lessons: the box at the end of each, and the ticks in the lists of lessons.
(() => {
  const { element, storage, store } = exactbook;
  const box = document.querySelector(".finish input");

  function show() {
    if (box) box.checked = store.read("finished") === true;
    for (const link of document.querySelectorAll("a[data-lesson]")) {
      const page = decodeURIComponent(link.pathname.slice(exactbook.root.pathname.length));
      link.querySelector(".finished-tick")?.remove();
      if (storage.read(page, "finished")) {
        link.append(element("span", { className: "finished-tick", role: "img", ariaLabel: "finished" }, "✓"));
      }
    }
  }

  box?.addEventListener("change", () => {
    if (box.checked) store.write("finished", true);
    else store.remove("finished");
    show();
  });
  storage.watch((_, key) => (key ?? "finished") === "finished" && show());
  show();
})();
