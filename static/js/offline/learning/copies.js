// @ts-check
// A cached page holds a copy of each page that it stands in for.

/**
 * @param {string} key
 * @returns {boolean} False if there is no such copy.
 */
export function showCopy(key) {
  const copy = [...document.querySelectorAll("template")].find((one) => one.dataset.key === key);
  if (!copy) return false;
  document.title = copy.content.querySelector("[data-title]")?.textContent ?? "";
  document.querySelector("main")?.replaceChildren(copy.content);
  return true;
}
