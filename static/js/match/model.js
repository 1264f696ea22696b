// The game as this page knows it: the server's last state, plus a move that is still on its way there.

import { readFen, replay, writeFen } from "../board/position.js";
import { WARNING_SECONDS } from "./limits.js";

export class MatchModel {
  pending = null;
  // The ply being looked at, or null to follow the game.
  browsing = null;
  presence = null;
  // The version at which the server said that the AI could not answer.
  aiUnavailableAt = null;
  // The coach has stopped the pending move, and waits for an answer.
  isWarned = false;
  // In a slow game, the pending move is sent only after this.
  isConfirmed = false;
  wasSeated = false;
  // By the page's own timer: when this turn was heard of, and when the pending move was made.
  turnHeardAt = 0;
  proposedAt = 0;

  constructor(state) {
    this.start = readFen(state.start_fen);
    this.accept(state);
  }

  accept(state) {
    if (state.fen !== this.state?.fen || state.ply !== this.state.ply || state.status !== "playing") {
      this.pending = null;
      this.turnHeardAt = performance.now();
    }
    if (!state.you.length) this.pending = null;
    this.state = state;
    this.wasSeated ||= this.isSeated;
    this.noteExpiry(state);
    this.notePresence({ version: state.version, ...state.presence });
    this.#replay();
  }

  noteExpiry({ expires_in: limit, clock, clock_running: running }) {
    const left = this.isSlow && running ? clock[running] : limit;
    this.expiresAt = left === null ? null : performance.now() + left;
  }

  get millisecondsToExpiry() {
    return this.expiresAt === null || this.pending ? null : Math.max(1, this.expiresAt - performance.now());
  }

  /** Presence changes between states, and its messages may overtake them. */
  notePresence(presence) {
    const known = this.presence;
    if (presence.serial === undefined || presence.serial < known?.serial) return;
    if (presence.serial === known?.serial && presence.version < known.version) return;
    this.presence = { ...presence, claimAt: presence.claim_in === null ? null : performance.now() + presence.claim_in };
  }

  /** For a new connection, whose numbers may be lower than the last one's. */
  forgetOrder() {
    if (this.presence) this.presence.serial = -1;
    this.aiUnavailableAt = null;
  }

  /** What has just happened. In a slow game, that includes a refusal that came while the player was away. */
  get event() {
    const { event, declined_offer: declined } = this.state;
    return event ?? (this.isSlow && declined && declined.side === this.ownSide ? `${declined.type}_declined` : null);
  }

  /** Whether the player is mailed about this state, unless they see it here. */
  get isMailed() {
    return this.isSeated && (this.isSlow || Boolean(this.state.challenge) || this.state.missed_limit === "day");
  }

  /** Whole seconds until this player may claim against the other, or null. */
  get secondsToClaim() {
    const seconds = this.turn === this.ownSide ? null : this.#claimCountdown;
    // Someone who is here and thinking is not counted down until the end.
    return seconds > WARNING_SECONDS && this.presence[this.turn] ? null : seconds;
  }

  /** Whole seconds until the other player may claim, because this one has not moved; or null. */
  get secondsToBeClaimed() {
    return this.canMove && this.presence?.claim_limit === "idle" ? this.#claimCountdown : null;
  }

  get #claimCountdown() {
    if (!this.isPlaying || this.pending || !this.presence?.claimAt) return null;
    return Math.max(0, Math.ceil((this.presence.claimAt - performance.now()) / 1000));
  }

  /** Whether the server would accept this type of command now. */
  allows(action) {
    return this.state.actions.includes(action);
  }

  /** Whether this kind of game has it at all. */
  supports(action) {
    return this.state.supported_actions.includes(action);
  }

  propose(move) {
    this.pending = move;
    this.proposedAt = performance.now();
    this.isConfirmed = false;
    this.#replay();
  }

  withdraw() {
    this.propose(null);
  }

  browse(ply) {
    this.browsing = ply < this.turns.length ? ply : null;
  }

  get shownPly() {
    return this.browsing ?? this.turns.length;
  }

  get shownTurn() {
    return this.turns[this.shownPly - 1] ?? null;
  }

  get shownPosition() {
    return this.shownTurn?.after ?? this.start;
  }

  get turn() {
    return (this.turns.at(-1)?.after ?? this.start).turn;
  }

  /** The player's one side; null on a shared screen and for a watcher. */
  get ownSide() {
    return this.state.you.length === 1 ? this.state.you[0] : null;
  }

  get isSeated() {
    return this.state.you.length > 0;
  }

  get isPlaying() {
    return this.isSeated && this.state.status === "playing";
  }

  /** False for an invitation that nobody took up. */
  get hasStarted() {
    const { players, ply, opening_turns: turns } = this.state;
    return ply > turns || Object.values(players).every(({ kind }) => kind !== "nobody");
  }

  get isSlow() {
    return this.state.kind === "slow";
  }

  get isUnconfirmed() {
    return this.isSlow && Boolean(this.pending) && !this.isConfirmed;
  }

  /** The pending move is on the board, but has not been played. */
  get isHeld() {
    return this.isWarned || this.isUnconfirmed;
  }

  get isAiUnavailable() {
    return this.aiUnavailableAt === this.state.version && !this.pending;
  }

  get canMove() {
    return this.allows("move") && !this.pending;
  }

  /** The milliseconds that the player took. The server gives back the rest of the turn, as lag. */
  get think() {
    return Math.round((this.pending ? this.proposedAt : performance.now()) - this.turnHeardAt);
  }

  get mayPremove() {
    return this.isPlaying && Boolean(this.ownSide) && this.turn !== this.ownSide && !this.isSlow && !this.isHeld;
  }

  get isOnClock() {
    return Boolean(this.state.time_control) && !this.isSlow;
  }

  /** The side with more pieces, or failing that more kings; null if neither has. */
  get leader() {
    const pieces = [...readFen(this.state.fen).pieces.values()];
    const redLead = (counted) => counted.reduce((lead, { side }) => lead + (side === "red" ? 1 : -1), 0);
    const lead = redLead(pieces) || redLead(pieces.filter(({ king }) => king));
    return lead ? (lead > 0 ? "red" : "black") : null;
  }

  /** Whether the position stood earlier too. Only kings' moves can lead back to one. */
  get isRepeated() {
    const since = this.turns.findLastIndex(({ before, path, captured }) => captured.length || !before.pieces.get(path[0]).king);
    const turns = this.turns.slice(since + 1);
    const now = turns.length && writeFen(turns.at(-1).after);
    return turns.some(({ before }) => writeFen(before) === now);
  }

  capturedBy(side) {
    const turns = this.turns.slice(0, this.shownPly).filter((turn) => turn.side === side);
    return turns.reduce((total, turn) => total + turn.captured.length, 0);
  }

  #replay() {
    this.turns = replay(this.start, this.pending ? [...this.state.moves, this.pending] : this.state.moves);
    if (this.browsing !== null) this.browse(this.browsing);
  }
}
