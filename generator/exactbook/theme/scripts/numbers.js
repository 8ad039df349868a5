// A long fraction shows as a decimal, and opens to all its digits.
addEventListener("click", (event) => {
  const button = event.target.closest("data.long button");
  if (button) button.ariaExpanded = button.ariaExpanded !== "true";
});
