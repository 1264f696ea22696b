// Plays for test_local_game.py on the device's side: one line of JSON for each line that it reads.

import "./storage.js";

import { stdin, stdout } from "node:process";
import { createInterface } from "node:readline";
import { setImmediate } from "node:timers/promises";

import { chooseRuleset, rulesets } from "../../static/js/board/ruleset.js";
import { LocalGame } from "../../static/js/offline/games/local-game.js";
import { asForm } from "../../static/js/offline/games/record.js";
import { playersOf } from "../../static/js/offline/games/stand-in.js";
import { startOfflineGame } from "../../static/js/offline/games/start.js";
import { keepState, loadGame } from "../../static/js/offline/games/store.js";

let [local, answerAsAi, placeholders] = [null, null, null];
const messages = [];
const think = () => new Promise((resolve) => (answerAsAi = resolve));
const search = { chooseMove: think, acceptsDraw: think, hint: () => new Promise(() => {}) };

function open(id) {
  local?.stop();
  const game = loadGame(id);
  chooseRuleset(game.ruleset);
  const parts = { ruleset: rulesets[game.ruleset], players: playersOf(game, placeholders), search };
  local = new LocalGame(game, parts, { onMessage: (message) => messages.push(message) });
  local.start();
}

const steps = {
  describe(site) {
    Object.assign(rulesets, site.rulesets);
    placeholders = site.players;
  },
  start(fields) {
    const { address, refusal } = startOfflineGame(new Map(Object.entries(fields)));
    if (refusal) messages.push({ refusal });
    else open(address.split("/")[2]);
  },
  takeOver({ id, state }) {
    keepState(id, state, null, true);
    open(id);
  },
  open,
  send: (command) => local.send(command),
  ai: (answer) => answerAsAi(answer),
  form: () => messages.push(Object.fromEntries(asForm(local.game))),
};

for await (const line of createInterface(stdin)) {
  const [name, details] = JSON.parse(line);
  steps[name](details);
  await setImmediate();
  stdout.write(`${JSON.stringify(messages.splice(0))}\n`);
}
