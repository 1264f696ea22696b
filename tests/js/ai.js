// Answers test_ai.py for the browser's AI: one line of JSON for each line that it reads.

import { stdin, stdout } from "node:process";
import { createInterface } from "node:readline";

import * as answers from "../../static/js/ai/answers.js";
import { chooseMove, LEVELS } from "../../static/js/ai/levels.js";
import { canCapture, canStep } from "../../static/js/ai/mobility.js";
import { evaluationFor } from "../../static/js/ai/network.js";
import { ruleOfThumb } from "../../static/js/ai/rule-of-thumb.js";
import { State } from "../../static/js/rules/state.js";
import { seeded } from "./seeded.js";

const stateOf = (game) => State.start(game.ruleset, game).play(game.moves);

const questions = {
  ...answers,
  levels: () => LEVELS,
  async picks(game, level, times) {
    const [state, random, picks] = [stateOf(game), seeded(1), []];
    while (picks.length < times) picks.push(state.write(await chooseMove(state, level, random)));
    return picks;
  },
  async facts(game, fens) {
    const evaluate = await evaluationFor(stateOf(game));
    return fens.map((fen) => {
      const { position, rules } = State.start(game.ruleset, { fen });
      const [captures, steps] = [canCapture, canStep].map((can) => can(position.cells, position.turn, rules));
      return { captures, moves: captures || steps, thumb: ruleOfThumb(rules)(position), network: evaluate(position) };
    });
  },
};

for await (const line of createInterface(stdin)) {
  const [question, ...details] = JSON.parse(line);
  const answer = await (async () => questions[question](...details))().catch((error) => ({ error: error.message }));
  stdout.write(`${JSON.stringify(answer)}\n`);
}
