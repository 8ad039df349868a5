// The one global, and the small services that every other script uses.
"use strict";

globalThis.exactbook ??= {};
document.documentElement.classList.add("js");

/** The address of the site's top folder. */
exactbook.root = new URL(document.documentElement.dataset.root, location.href);

/** Run `action` as soon as the page's elements are there. */
exactbook.whenParsed = (action) => {
  if (document.readyState === "loading") addEventListener("DOMContentLoaded", () => action());
  else action();
};

/** A new element. Strings among the children stay text. */
exactbook.element = (tag, properties = {}, ...children) => {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
};

exactbook.count = (number, one, many = `${one}s`) => `${number} ${number === 1 ? one : many}`;

/** Tell a screen reader. A new node each time, so that the same words are read again. */
exactbook.announce = (text) => {
  document.getElementById("eb-announcer").replaceChildren(exactbook.element("p", {}, text));
};

/** Tell everyone, wherever on the page they are, until they dismiss it. */
exactbook.warn = (text) =>
  exactbook.whenParsed(() => {
    const notice = document.querySelector("body > .page-notice");
    notice.hidden = false;
    notice.querySelector("p").textContent = text;
    notice.querySelector("button").onclick = () => (notice.hidden = true);
  });

exactbook.download = (filename, text) => {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  exactbook.element("a", { href, download: filename }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
};
