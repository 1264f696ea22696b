// @ts-check
// The books' colours. The server writes Red and Black, so its sentences are reworded as they arrive.

// The same rule as in accounts/preferences/colours.py.
const BLACK = /“[^”]*”|\bBlack\b|\bblack(?= (?:man|men|king|piece|move))/g;
/** @type {Record<string, string>} */
const WHITE = { Black: "White", black: "white" };
// Never a field that holds a name, or one of the protocol's words.
const SENTENCES = new Set(["assessment", "detail", "error", "headline", "message", "retry", "sentence"]);

/** @param {string} text */
export function inColours(text) {
  const usesBooks = globalThis.document?.documentElement.dataset.colours === "books";
  return usesBooks ? text.replace(BLACK, (found) => WHITE[found] ?? found) : text;
}

/** @param {string} json From the server. */
export function readJson(json) {
  return JSON.parse(json, (field, value) => (SENTENCES.has(field) && typeof value === "string" ? inColours(value) : value));
}
