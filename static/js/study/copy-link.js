// @ts-check
// A collection's "Copy link" button.

const button = /** @type {HTMLButtonElement} */ (document.querySelector("[data-copy]"));
const label = button.textContent;
const link = button.dataset.copy ?? "";

/** Browsers withhold navigator.clipboard over plain HTTP, which is how a home network serves. */
function copyBySelection() {
  const field = Object.assign(document.createElement("input"), { value: link, readOnly: true });
  button.after(field);
  field.select();
  const isCopied = document.execCommand("copy");
  field.remove();
  button.focus();
  return isCopied;
}

button.addEventListener("click", async () => {
  const isCopied = (await navigator.clipboard?.writeText(link).then(() => true, () => false)) || copyBySelection();
  button.style.minWidth = `${button.offsetWidth}px`;
  button.textContent = isCopied ? "Copied" : "Not copied";
  setTimeout(() => (button.textContent = label), 1500);
});

export {};
