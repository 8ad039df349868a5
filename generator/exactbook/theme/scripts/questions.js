// Multiple-choice questions: check the answer, explain it, and remember it.
for (const form of document.querySelectorAll("form.question")) {
  const { element, store } = exactbook;
  const key = `question:${form.id}`;
  const options = [...form.querySelectorAll(".option")].map((box) => ({
    box,
    input: box.querySelector("input"),
    correct: box.dataset.correct === "true",
    // An answer is kept by its words, so that it survives the author's reordering of the options.
    words: box.querySelector("label").textContent.trim(),
  }));
  const verdict = element("p", { className: "verdict" });
  const check = element("button", {}, "Check");
  const clear = element("button", { type: "button", className: "quiet", hidden: true }, "Clear");
  form.append(element("div", { className: "button-row", lang: "en" }, check, clear, verdict));
  form.autocomplete = "off";

  const chosen = () => options.filter(({ input }) => input.checked);
  const isRight = () => options.every(({ input, correct }) => input.checked === correct);

  function unmark() {
    for (const { box } of options) box.classList.remove("explained");
    delete form.dataset.result;
    verdict.textContent = "";
    clear.hidden = true;
  }

  /** A wrong answer explains only what was chosen, so that a second try is worth making. */
  function mark() {
    const right = isRight();
    for (const { box, input } of options) box.classList.toggle("explained", right || input.checked);
    form.dataset.result = right ? "right" : "wrong";
    if (right) verdict.textContent = "✓ Correct.";
    else if (chosen().every(({ correct }) => correct)) verdict.textContent = "There is more to tick.";
    else verdict.textContent = "✗ Not quite. Try again.";
    clear.hidden = false;
    form.dispatchEvent(new Event("question-marked", { bubbles: true }));
  }

  function restore(answer) {
    unmark();
    for (const { input, words } of options) input.checked = answer?.chosen.includes(words) ?? false;
    if (chosen().length > 0) mark();
  }

  form.addEventListener("change", unmark);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (chosen().length === 0) {
      verdict.textContent = "Choose an answer first.";
    } else {
      mark();
      store.write(key, { chosen: chosen().map(({ words }) => words), right: isRight() });
    }
    exactbook.announce(verdict.textContent);
  });
  clear.addEventListener("click", () => {
    store.remove(key);
    restore(undefined);
    options[0].input.focus();
  });
  store.watch(key, restore);
  restore(store.read(key));
}
