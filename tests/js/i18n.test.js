import assert from "node:assert/strict";
import { test } from "node:test";

// As Django's catalogue answers for a language with three plural forms.
globalThis.django = {
  gettext: (text) => ({ "{name} wins as {side}": "{side}: {name}" })[text] ?? text,
  ngettext: (_, __, count) => `{count} ${count === 1 ? "den" : count < 5 ? "dny" : "dní"}`,
};
const { gettext } = await import("../../static/js/i18n.js");
const { timeLeft } = await import("../../static/js/table/days.js");

test("the catalogue chooses the plural", () => {
  assert.deepEqual([1, 3, 7].map((days) => timeLeft(days * 86_400_000)), ["1 den", "3 dny", "7 dní"]);
});

test("a translation may reorder its arguments, and a name stays as it was written", () => {
  assert.equal(gettext("{name} wins as {side}", { name: "{side} $&", side: "Red" }), "Red: {side} $&");
});
