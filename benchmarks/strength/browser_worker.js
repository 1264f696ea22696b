// Plays the browser's levels for players.py: one line of JSON for each line that it reads.

import { stdin, stdout } from "node:process";
import { createInterface } from "node:readline";

import { chooseMove } from "../../static/js/ai/levels.js";
import { State } from "../../static/js/rules/state.js";
import { seeded } from "../../tests/js/seeded.js";

let state;
for await (const line of createInterface(stdin)) {
  const { start, moves, level, seed } = JSON.parse(line);
  state = (start ? State.start(start.ruleset, start) : state).play(moves);
  stdout.write(`${JSON.stringify(state.write(await chooseMove(state, level, seeded(seed))))}\n`);
}
