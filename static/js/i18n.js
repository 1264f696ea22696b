// @ts-check
// The page's language. A page in any but English has loaded Django's catalogue for scripts.

/** @typedef {Record<string, unknown>} Values */

/** @type {any} */
const catalogue = Reflect.get(globalThis, "django");
export const language = globalThis.document?.documentElement.lang || "en";
/** For dates and numbers, which the site's English writes the British way. */
export const locale = language === "en" ? "en-GB" : language;

/** @type {(path: string) => string} An address without its language's prefix. This is how one is stored and compared. */
export const neutral = (path) => path.replace(/^\/[a-z]{2}(-[a-z]{2})?(?=\/)/, "");
/** @type {(path: string) => string} The same page in this page's language. */
export const localised = (path) => (language === "en" ? "" : `/${language}`) + neutral(path);
export const pagePath = () => neutral(location.pathname);

const FORMS = "forms\x04";

/** @type {(text: string, form?: string) => string} Puts a colour or a ruleset in a form, as `games/nouns.py` describes. */
export function inflect(text, form) {
  if (!form) return text;
  const line = new RegExp(`^${form.toLowerCase()}: (.+)$`, "m");
  const [name, words] = Object.entries(catalogue?.catalog ?? {})
    .filter(([key]) => key.startsWith(FORMS))
    .map(([key, forms]) => [catalogue.gettext(key.slice(FORMS.length)), line.exec(forms)?.[1]])
    .filter(([plain, inflected]) => inflected && text.includes(plain))
    .sort(([a], [b]) => b.length - a.length)[0] ?? ["", ""];
  const inflected = text.replace(name, words);
  return /^[A-Z]/.test(form) ? inflected[0].toUpperCase() + inflected.slice(1) : inflected;
}

/** @type {(text: string, values: Values) => string} */
const fill = (text, values) => text.replace(/\{(\w+)(?::(\w+))?\}/g, (_, name, form) => inflect(String(values[name]), form));

/** @type {(text: string, values?: Values) => string} Like `gettext("{side} wins.", { side })`. */
export const gettext = (text, values = {}) => fill(catalogue?.gettext(text) ?? text, values);

/** @type {(context: string, text: string, values?: Values) => string} For a word with two meanings. */
export const pgettext = (context, text, values = {}) => fill(catalogue?.pgettext(context, text) ?? text, values);

/** @type {(singular: string, plural: string, count: number, values?: Values) => string} It fills `{count}` too. */
export const ngettext = (singular, plural, count, values = {}) =>
  fill(catalogue?.ngettext(singular, plural, count) ?? (count === 1 ? singular : plural), { count, ...values });

/** @type {(type: Intl.ListFormatType) => (items: unknown[]) => string} */
const joined = (type) => (items) => new Intl.ListFormat(locale, { type }).format(items.map(String));
export const and = joined("conjunction");
export const or = joined("disjunction");
