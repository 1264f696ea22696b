import assert from "node:assert/strict";
import { test } from "node:test";

import "./rulesets.js";
import { invitesToRated, lapsedTakeback, nextGameActions, offer, spentOffers } from "../../static/js/match/offers.js";

function game(state, allowed = [], presence = { red: true, black: true }) {
  return {
    state: { you: ["red"], players: { red: {}, black: {} }, ...state },
    presence,
    isSeated: true,
    isPlaying: true,
    allows: (action) => allowed.includes(action),
    supports: () => true,
  };
}

test("a request for a takeback says how many moves it would undo", () => {
  assert.deepEqual(offer(game({ takeback_offer: "black", takeback_turns: 2 })), {
    words: "Black asks to take back 2 moves.",
    actions: ["accept-takeback", "decline-takeback"],
  });
  assert.equal(lapsedTakeback(game({ takeback_offer: "black", takeback_turns: 2 })), "");
  assert.match(lapsedTakeback(game({ takeback_turns: 1 })), /take back 1 move lapsed/);
});

test("whoever asks for a rematch is told if the other has gone", () => {
  assert.doesNotMatch(offer(game({ rematch_offer: "red" })).words, /away/);
  assert.match(offer(game({ rematch_offer: "red" }, [], { red: true, black: false })).words, /Black is away/);
  // A bot hears of the offer on its own socket.
  const againstBot = { rematch_offer: "red", players: { red: {}, black: { bot: true } } };
  assert.doesNotMatch(offer(game(againstBot, [], { red: true, black: false })).words, /away/);
});

test("only what the server allows gets a button, and one's own offer can be withdrawn", () => {
  assert.deepEqual(nextGameActions(game({})), []);
  assert.deepEqual(nextGameActions(game({ rematch_offer: "red" }, ["rematch", "play_on"])), ["play_on", "withdraw-rematch"]);
});

test("a greyed offer is explained only once it is used up", () => {
  assert.equal(spentOffers(game({}, ["draw", "abort"])), "");
  assert.equal(spentOffers(game({ draw_offer: "red" }, ["takeback"])), "");
  assert.match(spentOffers(game({}, ["takeback"])), /used your draw offers\./);
  assert.match(spentOffers(game({}, ["draw"])), /used your takeback requests/);
});

test("a Rematch button that is used up is explained", () => {
  const over = { status: "over", players: { red: { kind: "guest" }, black: { kind: "guest" } } };
  assert.match(spentOffers(game(over)), /rematch three times/);
  assert.equal(spentOffers(game(over, ["rematch"])), "");
  assert.equal(spentOffers(game({ ...over, rematch: "next" })), "");
  assert.equal(spentOffers(game({ ...over, kind: "live", ply: 2, opening_turns: 0, outcome: { reason: "aborted" } })), "");
});

test("a casual win invites an account with no rating to play rated", () => {
  const won = { rated: false, outcome: { winner: "red" }, players: { red: { kind: "account", rating: null } } };
  const invites = (changes, allowed = ["rematch"]) => invitesToRated(game({ ...won, ...changes }, allowed));
  assert.equal(invites({}), true);
  assert.equal(invites({}, []), false);
  const others = [
    { outcome: null },
    { outcome: { winner: "black" } },
    { rated: true },
    { you: ["red", "black"] },
    { players: { red: { kind: "guest" } } },
    { players: { red: { kind: "account", rating: 1400 } } },
    { rematch_offer: "black" },
    { pair: { game: 1 } },
    { pair: { game: 2 } },
  ];
  for (const changes of others) assert.equal(invites(changes), false, JSON.stringify(changes));
});
