// Games on the device: the AI and the coach, two tabs, a full storage, and what is sent to the server.
// test_local_game.py holds the rules equal to the server's.

import { fillStorage, resetStorage } from "./storage.js";
import "./rulesets.js";

import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { setImmediate as settle } from "node:timers/promises";

import { rulesets } from "../../static/js/board/ruleset.js";
import { changeOwner } from "../../static/js/offline/device.js";
import { LocalGame } from "../../static/js/offline/games/local-game.js";
import { sendGames } from "../../static/js/offline/games/sending.js";
import { snapshot } from "../../static/js/offline/games/snapshot.js";
import { startOfflineGame } from "../../static/js/offline/games/start.js";
import { allGames, dropGame, gamesToSend, keepState, loadGame, unfinishedGames } from "../../static/js/offline/games/store.js";

const ruleset = Object.assign(rulesets.usual, {
  code: "usual",
  start: { fen: "B:W21,22,23,24,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,9,10,11,12" },
  capture_sign: "x",
  capture_priority: [],
  draws: ["none"],
  ballots: [],
});
const players = { red: { kind: "guest" }, black: { kind: "ai", level: 2 } };

const start = (fields = {}) => startOfflineGame(new Map(Object.entries({ ruleset: "usual", ...fields })));
const newId = (fields) => start(fields).address.split("/")[2];
const asOnServer = (id) => ({ ...snapshot(loadGame(id), ruleset, players), version: loadGame(id).version + 1 });

/** A tab with the game open. Its AI answers when the test says so. */
function open(id, search = {}) {
  const tab = { messages: [], told: [], replies: [] };
  const chooseMove = () => new Promise((resolve, reject) => tab.replies.push({ resolve, reject }));
  const game = new LocalGame(loadGame(id), { ruleset, players, search: { chooseMove, ...search } }, {
    onMessage: (message) => tab.messages.push(message),
    onUnsaved: () => tab.told.push("unsaved"),
    onGone: () => tab.told.push("gone"),
  });
  game.start();
  const move = (text, more) => game.send({ type: "move", move: text, ply: game.game.moves.length, ...more });
  const reply = (text) => settle(tab.replies.shift().resolve(text));
  return Object.assign(tab, { game, move, reply });
}

/** Sends every game to a server that answers so, and gives what the player was told. */
async function send(answer) {
  const told = [];
  await sendGames(async (form) => answer(Object.fromEntries(form)), {
    tellBothKept: (...ids) => told.push(ids),
    tellRefusal: (_, reason) => told.push(reason),
  });
  return told;
}

const taken = ({ game }) => ({ game, state: asOnServer(game), other_game: null });

beforeEach(() => {
  for (const { id } of allGames()) dropGame(id);
  resetStorage();
  changeOwner("");
});

test("the AI's answer to a move that has been taken back is not played", async () => {
  const id = newId({ move: "11-15" });
  const tab = open(id);
  await tab.game.send({ type: "undo" });
  await tab.move("9-13");
  await tab.reply("24-20");
  assert.deepEqual(loadGame(id).moves, ["9-13"]);
  await tab.reply("22-18");
  assert.deepEqual(loadGame(id).moves, ["9-13", "22-18"]);
});

test("two tabs play one game, and its AI replies once", async () => {
  const id = newId({ move: "11-15" });
  const [one, other] = [open(id), open(id)];
  await one.reply("24-20");
  await other.reply("23-19");
  await other.move("8-11");
  assert.deepEqual(other.messages.at(-1).moves, ["11-15", "24-20", "8-11"]);
});

test("an AI that fails is reported, and asked again", async (t) => {
  const retries = [];
  t.mock.method(globalThis, "setTimeout", (retry) => retries.push(retry));
  const tab = open(newId({ move: "11-15" }));
  await settle(tab.replies.shift().reject(new Error("No worker.")));
  assert.deepEqual(tab.messages.at(-1), { type: "ai_unavailable", version: 1 });
  retries[0]();
  await tab.reply("24-20");
  assert.equal(tab.messages.at(-1).ply, 2);
});

test("the coach stops a move, which makes the game assisted, and a hint is for its position", async () => {
  const id = newId();
  const tab = open(id, { coach: async () => ({ line: ["22-18"], lost: 1 }), hint: async () => "9-13" });
  await tab.move("11-15", { coach: true });
  assert.deepEqual(tab.messages.at(-1), { type: "coach", move: "11-15", ply: 0, line: ["22-18"], lost: 1 });
  assert.deepEqual([loadGame(id).moves, loadGame(id).assisted], [[], true]);
  await tab.game.send({ type: "hint" });
  assert.deepEqual(tab.messages.at(-1), { type: "hint", move: "9-13", ply: 0, fen: ruleset.start.fen });
});

test("a move that was on its way is played here, unless the coach had yet to see it", () => {
  const state = asOnServer(newId());
  keepState("plain", state, { move: "11-15" }, true);
  keepState("coached", state, { move: "11-15", coach: true }, true);
  assert.deepEqual(["plain", "coached"].map((id) => open(id).messages[0].moves), [["11-15"], []]);
  assert.deepEqual(loadGame("coached").seenMoves, ["11-15"]);
});

test("what the server says replaces neither unsent moves nor what another tab has heard since", () => {
  const id = newId({ move: "11-15" });
  const old = { ...asOnServer(id), moves: [] };
  keepState(id, old, null, true);
  keepState("sent", { ...asOnServer(id), version: 9 }, null, true);
  keepState("sent", old, null, false);
  assert.deepEqual([id, "sent"].map((each) => loadGame(each).moves), [["11-15"], ["11-15"]]);
});

test("ten games that the server has are kept, and 200 that it lacks", () => {
  const state = asOnServer(newId());
  for (let count = 0; count < 12; count++) keepState(`sent${count}`, state, null, true);
  for (let count = 1; count < 200; count++) start();
  assert.match(start().refusal, /200 games/);
  assert.equal(unfinishedGames().filter(({ unsent }) => unsent).length, 200);
  assert.ok(allGames().length <= 210 && loadGame("sent11"));
});

test("a full storage gives up sent games first, then says so, and the game is still sent", async () => {
  const id = newId({ black: "human" });
  keepState("sent", asOnServer(id), null, true);
  const tab = open(id);
  fillStorage();
  await tab.move("11-15");
  assert.deepEqual([loadGame("sent"), tab.told], [null, []]);
  fillStorage();
  await tab.move("24-20");
  assert.deepEqual(tab.told, ["unsaved"]);
  assert.match(start().refusal, /storage is full/);
  assert.deepEqual(gamesToSend().map(({ moves }) => moves), [["11-15", "24-20"]]);
});

test("an account's game is not played on as a guest's once its session has ended", async () => {
  changeOwner("ann");
  const id = newId();
  const tab = open(id);
  changeOwner("");
  await tab.move("11-15");
  assert.deepEqual([tab.told, allGames()], [["gone"], []]);
  changeOwner("ann");
  assert.equal(gamesToSend()[0].id, id);
});

test("a game is sent again after a lost answer, and if a move was made while it was on its way", async () => {
  const tab = open(newId());
  await assert.rejects(send(() => Promise.reject(new TypeError("Failed to fetch"))));
  await send(async (form) => {
    const answer = taken(form);
    await tab.move("11-15");
    return answer;
  });
  assert.deepEqual(gamesToSend().map(({ moves }) => moves), [["11-15"]]);
  await send(taken);
  assert.deepEqual(gamesToSend(), []);
});

test("an open game and its rematch follow it to the id that the server gives it", async () => {
  const id = newId();
  const tab = open(id);
  await tab.game.send({ type: "resign" });
  await tab.game.send({ type: "rematch" });
  const named = [];
  const told = await send((form) => {
    named.push(form.previous);
    return form.game === id ? { ...taken(form), game: "beside", other_game: id } : taken(form);
  });
  tab.game.refresh();
  assert.deepEqual([told, named, tab.game.game.id, loadGame(id)], [[["beside", id]], ["", "beside"], "beside", null]);
});

test("a refused game stays, is told of once, holds up no other, and is tried again when it changes", async () => {
  const [refused, other] = [newId(), newId()];
  const answer = (form) => (form.game === refused ? { code: "too_many_games", message: "No room." } : taken(form));
  assert.deepEqual(await send(answer), ["No room."]);
  assert.deepEqual([gamesToSend(), loadGame(refused).unsent, loadGame(other).unsent], [[], true, false]);
  await open(refused).move("11-15");
  assert.equal(gamesToSend().length, 1);
  assert.deepEqual(await send(answer), []);
});
