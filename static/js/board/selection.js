// Builds one of the legal moves out of the squares that a player chooses.

import { isCapture, pathOf } from "./position.js";

export class Selection {
  constructor(legal) {
    this.moves = legal.map((text) => ({ text, path: pathOf(text) }));
    this.mustCapture = legal.some(isCapture);
    this.movable = new Set(this.moves.map(({ path }) => path[0]));
    this.clear();
  }

  clear() {
    this.path = [];
    // The last square, once the player has named one that several routes reach.
    this.goal = null;
  }

  /** Where the lifted piece now stands. */
  get head() {
    return this.path.at(-1);
  }

  get routes() {
    if (!this.path.length) return [];
    return this.moves.filter(
      ({ path }) =>
        this.path.every((square, hop) => path[hop] === square) && (!this.goal || path.at(-1) === this.goal),
    );
  }

  get nextHops() {
    return new Set(this.routes.map(({ path }) => path[this.path.length]));
  }

  get ends() {
    return new Set(this.routes.map(({ path }) => path.at(-1)));
  }

  /**
   * Returns `{kind}`: "move" (with `move`), "lifted", "hopped", "routes", "dropped" or "refused".
   * `trail` lists the squares that a drag passed over, which may tell two routes apart.
   */
  choose(square, trail = []) {
    // A next hop always means that hop, even one off the routes to the goal.
    const goal = this.goal;
    if (!this.nextHops.has(square)) this.goal = null;
    if (this.nextHops.has(square)) return this.#hop(square);
    if (this.ends.has(square) && square !== goal) return this.#aim(square, trail);
    if (square === goal && square !== this.head) return this.#aim(square, trail);

    const putDown = square === this.head || square === this.path[0];
    this.clear();
    if (putDown) return { kind: "dropped" };
    if (!this.movable.has(square)) return { kind: "refused" };
    this.path = [square];
    return { kind: "lifted" };
  }

  #hop(square) {
    this.path.push(square);
    const [first, second] = this.routes;
    const settled = first.path.length === this.path.length || (this.goal && !second);
    return settled ? { kind: "move", move: first.text } : { kind: "hopped" };
  }

  #aim(square, trail) {
    this.goal = square;
    const routes = this.routes;
    const traced = routes.filter(({ path }) => follows(trail, path.slice(this.path.length)));
    const fitting = traced.length === 1 ? traced : routes;
    return fitting.length === 1 ? { kind: "move", move: fitting[0].text } : { kind: "routes" };
  }
}

function follows(trail, squares) {
  return trail.reduce((found, square) => found + (square === squares[found] ? 1 : 0), 0) === squares.length;
}
