// @ts-check
// Any `[data-open-settings]` opens the settings sheet, which is loaded only then.

addEventListener("click", async ({ target }) => {
  if (!(target instanceof Element && target.closest("[data-open-settings]"))) return;
  // The header's button knows the addresses that the sheet needs.
  const { styles = "", coloursUrl = "" } = /** @type {HTMLElement} */ (document.querySelector(".settings-button")).dataset;
  const sheet = await import("./sheet.js");
  sheet.openSheet(styles, coloursUrl);
});
