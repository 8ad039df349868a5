// Indents and colours the text areas that hold a reader's Python.
(() => {
  const INDENT = "    ";
  const AREAS = ".code-editor textarea";
  // Or Prism would go on to colour the lesson's own listings.
  Prism.manual = true;

  function* leaves(token, type) {
    if (typeof token === "string") yield [token, type];
    else if (Array.isArray(token)) for (const part of token) yield* leaves(part, type);
    else yield* leaves(token.content, token.type);
  }

  const span = (className, textContent = "") =>
    Object.assign(document.createElement("span"), { className, textContent });

  function paint(area) {
    const lines = [span("line")];
    for (const [text, type] of leaves(Prism.tokenize(area.value, Prism.languages.python))) {
      for (const [at, piece] of text.split("\n").entries()) {
        if (at) lines.push(span("line"));
        lines.at(-1).append(type ? span(`token-${type}`, piece) : piece);
      }
    }
    area.previousElementSibling.replaceChildren(...lines);
    area.scrollTo(0, 0);
  }

  // Only execCommand leaves the edit in the browser's undo history.
  function replace(area, start, end, text) {
    area.setSelectionRange(start, end);
    document.execCommand(text ? "insertText" : "delete", false, text);
  }

  const lineStart = (area) => area.value.slice(0, area.selectionStart).lastIndexOf("\n") + 1;
  const beforeCaret = (area) => area.value.slice(lineStart(area), area.selectionStart);

  function shiftLines(area, outward) {
    const { selectionStart: start, selectionEnd: end, value } = area;
    const first = lineStart(area);
    const last = `${value}\n`.indexOf("\n", Math.max(start, end - 1));
    const old = value.slice(first, last);
    const text = outward ? old.replace(/^( {1,4}|\t)/gm, "") : old.replace(/^(?=.)/gm, INDENT);
    if (text === old) return;
    replace(area, first, last, text);
    const caret = Math.max(first, start + text.length - old.length);
    area.setSelectionRange(...(start === end ? [caret, caret] : [first, first + text.length]));
  }

  const buttonAfter = (area) =>
    [...area.form.querySelectorAll("button[name]")].find(
      (it) => area.compareDocumentPosition(it) & Node.DOCUMENT_POSITION_FOLLOWING,
    );

  // Each says whether it has dealt with the key.
  const keys = {
    Tab(area, { shiftKey }) {
      if (area !== typingIn) return false;
      const { selectionStart: start, selectionEnd: end } = area;
      if (shiftKey || start !== end) shiftLines(area, shiftKey);
      else replace(area, start, end, INDENT.slice(beforeCaret(area).length % INDENT.length));
      return true;
    },
    Enter(area, { ctrlKey, metaKey }) {
      if (ctrlKey || metaKey) return buttonAfter(area)?.click(), true;
      const line = beforeCaret(area);
      const indent = line.match(/^[ \t]*/)[0] + (/^[^#]*:\s*(#.*)?$/.test(line) ? INDENT : "");
      replace(area, area.selectionStart, area.selectionEnd, `\n${indent}`);
      return true;
    },
    Backspace(area) {
      const { selectionStart: start, selectionEnd: end } = area;
      const line = beforeCaret(area);
      if (start !== end || !/^ +$/.test(line)) return false;
      replace(area, start - (line.length % INDENT.length || INDENT.length), end, "");
      return true;
    },
  };

  // Tab indents only once the reader has begun to edit, so that tabbing through is never held up.
  let typingIn = null;
  const listen = (type, handle) =>
    document.addEventListener(type, (it) => it.target.matches?.(AREAS) && handle(it.target, it));

  listen("pointerdown", (area) => (typingIn = area));
  listen("focusout", () => (typingIn = null));
  listen("input", (area) => paint((typingIn = area)));
  listen("keydown", (area, event) => {
    if (event.key === "Escape") typingIn = null;
    if (event.key.startsWith("Arrow")) typingIn = area;
    if (!event.isComposing && !event.altKey && keys[event.key]?.(area, event)) event.preventDefault();
  });

  const paintAll = (root) => root.querySelectorAll(AREAS).forEach(paint);
  document.addEventListener("widget-updated", ({ target }) => paintAll(target));
  paintAll(document);
})();
