// @ts-check
// A move that is chosen while it is the opponent's turn. It is only two squares, as nobody knows yet what will be legal.

/**
 * @typedef {{side: string, pieces: Map<number, {side: string}>, reach(from: number): {near: number[], far: number[]}}} Offer
 * `near` are the squares to mark, and `far` those that a chain of jumps might end on.
 */

export class Premove {
  /** @type {number[]} Empty, a lifted piece, or a whole premove. */
  path = [];
  /** @type {Offer | null} */
  #offer = null;

  get isSet() {
    return this.path.length === 2;
  }

  /** The square of a piece that has no destination yet, or 0. */
  get lifted() {
    return this.path.length === 1 ? this.path[0] : 0;
  }

  /** What the board marks, in the shape of a `Selection`. */
  get selection() {
    const near = this.lifted ? (this.#offer?.reach(this.lifted).near ?? []) : [];
    const nextHops = new Set(near.filter((square) => !this.isOwn(square)));
    return { path: [], head: this.lifted, nextHops, ends: new Set(), movable: new Set(), mustCapture: false };
  }

  /** @param {Offer | null} offer */
  offer(offer) {
    this.#offer = offer;
    if (!this.isOwn(this.path[0])) this.path = [];
  }

  /** @param {number} square */
  isOwn(square) {
    return Boolean(this.#offer) && this.#offer?.pieces.get(square)?.side === this.#offer?.side;
  }

  /**
   * A tap. One on another of the player's pieces lifts that piece.
   * @param {number} square
   */
  choose(square) {
    if (this.isOwn(square)) this.path = square === this.path[0] ? [] : [square];
    else this.drop(square);
  }

  /**
   * The square may hold the player's own piece, which they expect to be captured.
   * @param {number} square
   */
  drop(square) {
    const reach = this.lifted ? this.#offer?.reach(this.lifted) : null;
    this.path = reach && [...reach.near, ...reach.far].includes(square) ? [this.lifted, square] : [];
  }
}
