// The moves on the board: the game's own, or a line that leaves it.

import { readFen, replay, writeFen } from "../board/position.js";

// The server needs only enough moves to count toward a draw.
const MOVES_SENT = 100;

export class Line {
  ply = 0;

  constructor({ ruleset, draws, fen, quiet = 0, moves }) {
    this.quiet = quiet;
    this.rules = { ruleset, draws };
    this.start = readFen(fen);
    this.game = moves;
    this.follow(moves);
    this.gameTurns = this.turns;
  }

  follow(moves) {
    this.moves = moves;
    this.turns = replay(this.start, moves);
    const differs = moves.findIndex((move, index) => move !== this.game[index]);
    // How many of these moves are the game's.
    this.shared = differs < 0 ? moves.length : differs;
  }

  play(move) {
    if (move !== this.moves[this.ply]) {
      const isGames = this.ply <= this.shared && move === this.game[this.ply];
      this.follow(isGames ? this.game : [...this.moves.slice(0, this.ply), move]);
    }
    this.ply += 1;
  }

  get isGame() {
    return this.moves === this.game;
  }

  get lastTurn() {
    return this.turns[this.ply - 1] ?? null;
  }

  get position() {
    return this.positionAt(this.ply);
  }

  positionAt(ply) {
    return this.turns[ply - 1]?.after ?? this.start;
  }

  /** The shown position as the server reads it. */
  get question() {
    const from = Math.max(0, this.ply - MOVES_SENT);
    return { ...this.rules, fen: writeFen(this.positionAt(from)), quiet: from ? 0 : this.quiet, moves: this.moves.slice(from, this.ply).join(" ") };
  }
}
