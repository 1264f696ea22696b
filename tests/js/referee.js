// Answers test_referee.py for the browser's referee: one line of JSON for each line that it reads.

import { stdin, stdout } from "node:process";
import { createInterface } from "node:readline";

import { legalMoves, positionAfter } from "../../static/js/rules/moves.js";
import { State } from "../../static/js/rules/state.js";

function perft(position, rules, depth) {
  const moves = legalMoves(position, rules);
  if (depth === 1) return moves.length;
  return moves.reduce((total, move) => total + perft(positionAfter(position, move), rules, depth - 1), 0);
}

function facts(state) {
  const { fen, turn, quiet, countdown, outcome } = state;
  return { fen, turn, quiet, countdown, outcome, moves: state.legalMoves, ...state.choices() };
}

for await (const line of createInterface(stdin)) {
  const { ruleset, moves, depth, ...start } = JSON.parse(line);
  const states = [State.start(ruleset, start)];
  for (const move of moves ?? []) states.push(states.at(-1).play([move]));
  const answer = depth ? perft(states[0].position, states[0].rules, depth) : states.map(facts);
  stdout.write(`${JSON.stringify(answer)}\n`);
}
