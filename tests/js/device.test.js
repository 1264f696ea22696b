import assert from "node:assert/strict";
import test from "node:test";

import { changeOwner, followRename, LEAVING, ownKeys, recallOwn, rememberOwn, setAside } from "../../static/js/offline/device.js";
import { remember } from "../../static/js/storage.js";

const GAME = { unsent: true, moves: ["11-15"] };

/** A browser with a setting, in which Ann has a star and an unsent game. */
function annsBrowser() {
  const localStorage = Object.create({
    getItem: (key) => localStorage[key] ?? null,
    removeItem: (key) => delete localStorage[key],
    setItem: (key, value) => (localStorage[key] = value),
  });
  globalThis.window = { localStorage };
  remember("board", "wood");
  changeOwner("");
  rememberOwn("stars", 1);
  changeOwner("ann");
  rememberOwn("game:1", GAME);
  return localStorage;
}

test("a guest's data goes into their account", () => {
  annsBrowser();
  assert.deepEqual(ownKeys(), ["stars", "game:1"]);
});

test("signing out leaves only the browser's settings", () => {
  const storage = annsBrowser();
  remember(LEAVING, true);
  changeOwner("");
  assert.deepEqual(Object.keys(storage), ["board"]);
});

test("unsent work waits for its own account, also after a sign-out that did not happen", () => {
  annsBrowser();
  remember(LEAVING, true);
  const seen = ["ann", "", "bob", "ann"].map((account) => (changeOwner(account), ownKeys()));
  assert.deepEqual(seen, [["stars", "game:1"], [], [], ["game:1"]]);
  assert.equal(setAside(), null);
});

test("what was set aside does not replace a guest's unsent work", () => {
  annsBrowser();
  changeOwner("");
  rememberOwn("game:1", { unsent: true, moves: [] });
  changeOwner("ann");
  assert.deepEqual(recallOwn("game:1").moves, []);
  rememberOwn("game:1", null);
  changeOwner("ann");
  assert.deepEqual(recallOwn("game:1"), GAME);
});

test("a page neither reads nor writes once another tab has changed the account", () => {
  annsBrowser();
  remember("owner", "bob");
  assert.deepEqual([rememberOwn("stars", 2), recallOwn("stars", 0), ownKeys()], [false, 0, []]);
});

for (const signedOut of [false, true]) {
  test(`a renamed account keeps its unsent work${signedOut ? ", also if its session had ended" : ""}`, () => {
    annsBrowser();
    rememberOwn("game:2", { ...GAME, account: "ann" });
    if (signedOut) changeOwner("");
    followRename("ann", "Player7");
    changeOwner("Player7");
    assert.deepEqual([recallOwn("game:1", null), recallOwn("game:2", null), setAside()], [GAME, { ...GAME, account: "Player7" }, null]);
  });
}
