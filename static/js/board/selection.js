// Builds one of the legal moves out of the squares that a player chooses.

import { isCapture } from "./position.js";
import { pathOf } from "./ruleset.js";
import { routeDragged } from "./trail.js";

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

  /** Returns `{kind}`: "move" (with `move`), "lifted", "hopped", "routes", "dropped" or "refused". */
  choose(square) {
    // A next hop always means that hop, even one off the routes to the goal.
    const goal = this.goal;
    if (!this.nextHops.has(square)) this.goal = null;
    if (this.nextHops.has(square)) return this.#hop([square]);
    if (this.ends.has(square) && square !== goal) return this.#aim(square);
    if (square === goal && square !== this.head) return this.#aim(square);

    const putDown = square === this.head || square === this.path[0];
    this.clear();
    if (putDown) return { kind: "dropped" };
    if (!this.movable.has(square)) return { kind: "refused" };
    this.path = [square];
    return { kind: "lifted" };
  }

  /** Like `choose`, for a drag that ends on `square`. `trail` lists the squares that it passed over. */
  drop(square, trail) {
    const done = this.path.length;
    this.goal = null;
    const ways = new Map();
    for (const { path } of this.routes) {
      for (let hop = done; hop < path.length; hop++) {
        const way = path.slice(done - 1, hop + 1);
        if (path[hop] === square) ways.set(String(way), way);
      }
    }
    const dragged = ways.size ? routeDragged([...ways.values()], trail) : null;
    if (dragged) return this.#hop(dragged.slice(1));
    if (this.ends.has(square)) this.goal = square;
    return { kind: ways.size ? "routes" : "refused" };
  }

  #hop(squares) {
    this.path.push(...squares);
    const [first, second] = this.routes;
    const settled = first.path.length === this.path.length || (this.goal && !second);
    return settled ? { kind: "move", move: first.text } : { kind: "hopped" };
  }

  #aim(square) {
    this.goal = square;
    const [first, second] = this.routes;
    return second ? { kind: "routes" } : { kind: "move", move: first.text };
  }
}
