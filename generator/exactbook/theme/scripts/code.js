// A button that copies each block of code.
for (const code of document.querySelectorAll(".highlight:not(.output, .widget *) pre > code")) {
  const button = exactbook.element("button", { type: "button", className: "copy-code" }, "Copy");
  button.lang = "en";
  button.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(code.textContent);
      button.textContent = "Copied";
      exactbook.announce("Copied.");
    } catch {
      // Plain http has no clipboard, and a reader may refuse it.
      getSelection().selectAllChildren(code);
      button.textContent = "Selected: copy it now";
      exactbook.announce("The code is selected. Copy it with your keyboard or menu.");
    }
    setTimeout(() => (button.textContent = "Copy"), 2500);
  });
  code.closest(".highlight").append(button);
}
