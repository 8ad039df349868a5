// Heading links, the drawer, and an outline that follows the scroll.
(() => {
  for (const heading of document.querySelectorAll(".lesson :is(h2, h3, h4, h5, h6)[id]")) {
    if (heading.closest(".widget")) continue;
    const link = exactbook.element("a", { className: "heading-link", href: `#${heading.id}` });
    // The heading's own words are the link, unless they hold a link already.
    if (heading.querySelector("a")) link.ariaLabel = "Link to this section";
    else link.append(...heading.childNodes);
    heading.append(link);
  }

  const sidebar = document.querySelector(".sidebar");
  if (!sidebar) return;

  const close = () => sidebar.matches(":popover-open") && sidebar.hidePopover();
  sidebar.addEventListener("click", (event) => event.target.closest("a") && close());
  // Focus must not move on to something that the drawer covers.
  addEventListener("focusin", (event) => event.target.closest?.(".sidebar, .open-menu") || close());
  matchMedia("(width >= 75rem)").addEventListener("change", close);

  const outline = [...sidebar.querySelectorAll(".outline a")].map((link) => ({
    link,
    heading: document.getElementById(link.getAttribute("href").slice(1)),
  }));

  /** Scroll the sidebar alone: `scrollIntoView` would also move where the Tab key starts from. */
  function reveal(link) {
    const below = link.offsetTop - sidebar.scrollTop;
    if (below < 0 || below > sidebar.clientHeight - 2 * link.offsetHeight) {
      sidebar.scrollTop = link.offsetTop - sidebar.clientHeight / 2;
    }
  }

  /** The last heading to have passed the reading line. Of columns side by side, the first. */
  function current() {
    let best = { top: -Infinity };
    for (const { link, heading } of outline) {
      if (!heading?.offsetParent) continue;
      const { top } = heading.getBoundingClientRect();
      const passed = top < Math.min(innerHeight / 4, 130);
      if (passed && (top > best.top || (top === best.top && heading.matches(":target")))) {
        best = { link, top };
      }
    }
    return best.link;
  }

  let marked;
  function follow() {
    const link = current();
    if (link === marked) return;
    marked?.removeAttribute("aria-current");
    link?.setAttribute("aria-current", "location");
    if (link) reveal(link);
    marked = link;
  }

  function revealPlace() {
    const link = marked ?? sidebar.querySelector("[aria-current]");
    if (link) reveal(link);
  }

  addEventListener("scroll", follow, { passive: true });
  addEventListener("hashchange", follow);
  sidebar.addEventListener("toggle", revealPlace);
  follow();
  revealPlace();
})();
