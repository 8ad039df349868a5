// A box that scrolls sideways must be reachable by keyboard, have a name, and fit on paper.
(() => {
  const BOXES = ".lesson :is(.scroll, pre)";
  // A printed line, in units of the type size, less room for a formula's number.
  const PRINTED_EMS = 43;
  const lesson = document.querySelector(".lesson");
  const marked = new WeakSet();

  function nameOf(box) {
    if (box.matches("pre")) return "Code";
    if (box.querySelector("table")) return "Table";
    return box.matches(".katex, .formula *") ? "Formula" : "Figure";
  }

  /** Say on which sides there is more, for the stylesheet to fade them: phones show no scrollbar. */
  function markEdges(box) {
    const before = box.scrollLeft > 1;
    const after = box.scrollLeft + box.clientWidth < box.scrollWidth - 1;
    if (before || after) box.dataset.more = `${before ? "before" : ""} ${after ? "after" : ""}`;
    else delete box.dataset.more;
  }

  function markBoxes(within) {
    const boxes = [...within.querySelectorAll(BOXES)];
    const overflowing = new Set(boxes.filter((box) => box.scrollWidth > box.clientWidth + 1));
    for (const box of boxes) {
      if (overflowing.has(box)) markEdges(box);
      else delete box.dataset.more;
      if (overflowing.has(box) && !box.hasAttribute("tabindex") && !box.ariaHidden) {
        marked.add(box);
        Object.assign(box, { tabIndex: 0, role: "group" });
        box.ariaLabel ??= `${nameOf(box)}, scrolls sideways`;
      } else if (!overflowing.has(box) && marked.has(box) && box !== document.activeElement) {
        marked.delete(box);
        for (const name of ["tabindex", "role", "aria-label"]) box.removeAttribute(name);
      }
    }
  }

  /** Give its own box to a formula in a sentence that has a piece wider than the line. */
  function boxLongFormulas() {
    const formulas = lesson.querySelectorAll(".katex:not(.scroll, .scroll *)");
    const tooLong = [...formulas].filter((formula) => {
      const line = formula.closest("p, li, dd, label, legend, div, section, article");
      const right = Math.min(line.getBoundingClientRect().right, innerWidth);
      return formula.getBoundingClientRect().right > right + 4;
    });
    for (const formula of tooLong) formula.classList.add("scroll");
  }

  function refresh() {
    boxLongFormulas();
    markBoxes(lesson);
  }

  function fitToPaper() {
    const line = PRINTED_EMS * parseFloat(getComputedStyle(lesson).fontSize);
    for (const box of lesson.querySelectorAll(".scroll:not(.widget *)")) {
      const room = box.closest(".block, .question") ? 0.9 * line : line;
      const overflows = box.scrollWidth > box.clientWidth + 1;
      box.style.setProperty("--print-zoom", overflows ? Math.min(1, room / box.scrollWidth) : 1);
    }
  }

  if (!lesson) return;
  let width;
  new ResizeObserver(([{ contentRect }]) => {
    if (contentRect.width !== width) requestAnimationFrame(refresh);
    width = contentRect.width;
  }).observe(lesson.parentElement);
  document.fonts.addEventListener("loadingdone", refresh);
  new MutationObserver(refresh).observe(document.documentElement, {
    attributeFilter: ["data-numbers"],
  });
  lesson.addEventListener("scroll", ({ target }) => target.matches(BOXES) && markEdges(target), true);
  lesson.addEventListener("toggle", refresh, { capture: true });
  lesson.addEventListener("question-marked", refresh);
  lesson.addEventListener("widget-updated", (event) => markBoxes(event.target));
  addEventListener("beforeprint", fitToPaper);
})();
