// @ts-check
// A move that is chosen while it is the opponent's turn. It is only a path, as nobody knows yet what will be legal.

/**
 * @typedef {{near: number[], far: number[], flies: boolean}} Reach The squares to mark, and the others on which the move might end.
 * @typedef {{side: string, pieces: Map<number, {side: string}>, reach(path: number[]): Reach}} Offer
 */

export class Premove {
  /** @type {number[]} Empty, a lifted piece, or a premove. */
  path = [];
  /** @type {Offer | null} */
  #offer = null;

  /** The square of a piece that has no destination yet, or 0. */
  get lifted() {
    return this.path.length === 1 ? this.path[0] : 0;
  }

  /** What the board marks, in the shape of a `Selection`. */
  get selection() {
    return { path: [], head: this.lifted, nextHops: new Set(this.#reach().near), ends: new Set(), movable: new Set(), mustCapture: false };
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
   * A tap. A marked square goes on with the premove, another of the player's pieces begins one, and anything else cancels.
   * @param {number} square
   */
  choose(square) {
    const { near, far } = this.#reach();
    if (near.includes(square) || (far.includes(square) && !this.isOwn(square))) this.path = [...this.path, square];
    else this.path = this.isOwn(square) && square !== this.path[0] ? [square] : [];
  }

  /**
   * The end of a drag. If the squares that it passed over make a chain of jumps, they are the route.
   * @param {number} square
   * @param {number[]} trail
   */
  drop(square, trail) {
    const { near, far, flies } = this.#reach();
    const route = [this.lifted];
    for (const passed of flies ? [] : trail) {
      const isJump = this.#reach([...route, passed]).near.length > 0 || passed === square;
      if (isJump && this.#reach(route).near.includes(passed)) route.push(passed);
    }
    if (route.length > 2 && route.at(-1) === square) this.path = route;
    else this.path = [...near, ...far].includes(square) ? [this.lifted, square] : [];
  }

  /** @returns {Reach} */
  #reach(path = this.path) {
    return this.#offer && path.length ? this.#offer.reach(path) : { near: [], far: [], flies: false };
  }
}
