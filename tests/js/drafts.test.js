import assert from "node:assert/strict";
import test from "node:test";

import { Draft, drafts } from "../../static/js/study/draft.js";

const DAY = 24 * 60 * 60 * 1000;
const realNow = Date.now;

/** A browser with empty storage, a clock that the test sets, and a server that answers when it is told to. */
function browser() {
  const state = { account: "", now: realNow(), isFull: false, answers: [] };
  const methods = {
    getItem: (key) => localStorage[key] ?? null,
    removeItem: (key) => delete localStorage[key],
    setItem: (key, value) => (state.isFull ? assert.fail("No room") : (localStorage[key] = value)),
  };
  const localStorage = Object.create(methods);
  globalThis.window = { localStorage };
  globalThis.document = { cookie: "", querySelector: () => ({ getAttribute: () => state.account }) };
  globalThis.fetch = () => new Promise((resolve) => state.answers.push(() => resolve(new globalThis.Response("{}"))));
  Date.now = () => state.now;
  return state;
}

function draftOf(moves) {
  const draft = Draft.begin({ header: "" }, "");
  draft.write({ line: { moves } });
  return draft;
}

const kept = () => drafts.list().map(({ line }) => line.moves);

test("a draft is dropped only by the answer to its latest revision", async () => {
  const { answers } = browser();
  const draft = draftOf("11-15");
  const early = draft.sendTo("/");
  draft.write({ line: { moves: "11-15 23-19" } });
  answers.pop()();
  assert.deepEqual([await early, kept()], [null, ["11-15 23-19"]]);
  const late = draft.sendTo("/");
  answers.pop()();
  assert.deepEqual([await late, kept()], [{}, []]);
});

test("a tab neither replaces nor drops what another has made of its draft", () => {
  browser();
  const one = draftOf("11-15");
  const [other, third] = [0, 1].map(() => new Draft(drafts.get(one.entry.id)));
  const shared = one.version;
  one.write({ line: { moves: "9-13" } });
  other.write({ line: { moves: "9-14" } });
  third.drop();
  assert.deepEqual(kept().sort(), ["9-13", "9-14"]);
  assert.deepEqual(other.entry.replaces, ["", shared]);
});

test("the latest 50 are kept, for 30 days", () => {
  const state = browser();
  for (let number = 1; number <= 51; number++) {
    state.now += 1;
    draftOf(String(number));
  }
  assert.deepEqual([kept().length, kept().at(-1)], [50, "2"]);
  state.now += 30 * DAY - 1;
  assert.deepEqual([kept(), Object.keys(globalThis.window.localStorage).length], [["51"], 1]);
});

test("a guest's draft goes on to an account, and an account's to nobody else", () => {
  const state = browser();
  const draft = draftOf("11-15");
  state.account = "1";
  assert.deepEqual(kept(), ["11-15"]);
  draft.write({});
  const seen = ["", "2", "1"].map((account) => ((state.account = account), kept().length));
  assert.deepEqual(seen, [0, 0, 1]);
});

test("with no room in storage a draft says so, and still makes only one game", () => {
  browser().isFull = true;
  const draft = draftOf("11-15");
  const { id } = draft.entry;
  draft.write({});
  assert.deepEqual([draft.isKept, draft.version], [false, `${id}-2`]);
});
