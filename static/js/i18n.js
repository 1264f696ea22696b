// @ts-check
// The page's language. A page in any but English has loaded Django's catalogue for scripts.

/** @typedef {Record<string, unknown>} Values */

/** @type {any} */
const catalogue = Reflect.get(globalThis, "django");
const language = globalThis.document?.documentElement.lang || "en";
/** For dates and numbers, which the site's English writes the British way. */
export const locale = language === "en" ? "en-GB" : language;

/** @type {(text: string, values: Values) => string} */
const fill = (text, values) => text.replace(/\{(\w+)\}/g, (_, name) => String(values[name]));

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
