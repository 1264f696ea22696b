import assert from "node:assert/strict";
import { test } from "node:test";

import { chooseMove, hint } from "../../static/js/ai/client.js";

/** What the workers do with the next messages, in turn. */
const script = [];
const workers = [];
globalThis.Worker = class {
  constructor(address) {
    workers.push(Object.assign(this, { address, isEnded: false }));
  }
  postMessage(message, [port]) {
    script.shift()({ worker: this, message, port });
  }
  terminate() {
    this.isEnded = true;
  }
};

const answers = ({ message, port }) => port.postMessage({ answer: `${message.question} after ${message.details[0].moves}` });
const failsToLoad = ({ worker }) => worker.onerror();
const refuses = ({ port }) => port.postMessage({ error: "The game is over." });

test("one worker answers in order, about the game as it was when asked", async () => {
  script.push(answers, answers);
  const game = { moves: ["11-15"] };
  const first = hint(game);
  game.moves.push("23-19");
  assert.deepEqual(await Promise.all([first, chooseMove(game, 1)]), ["hint after 11-15", "chooseMove after 11-15,23-19"]);
  assert.equal(workers.length, 1);
  assert.match(workers[0].address, /\/ai\/worker\.js$/);
});

test("a second failure rejects, and the next question has a new worker", async () => {
  script.push(failsToLoad, failsToLoad, refuses, refuses, answers);
  const [unloaded, refused, answered] = await Promise.allSettled([1, 2, 3].map(() => hint({ moves: ["11-15"] })));
  assert.match(unloaded.reason.message, /could not be started/);
  assert.match(refused.reason.message, /game is over/);
  assert.equal(answered.value, "hint after 11-15");
  assert.deepEqual(workers.filter(({ isEnded }) => !isEnded), [workers.at(-1)]);
});

test("a worker that falls silent is replaced", async (context) => {
  const timers = [];
  context.mock.method(globalThis, "setTimeout", (callback) => timers.push(callback));
  script.push(() => timers.at(-1)(), answers);
  const silent = workers.at(-1);
  assert.equal(await hint({ moves: ["9-14"] }), "hint after 9-14");
  assert.ok(silent.isEnded);
});
