// A game's page: joins the socket, the model, the board and the panel.

import { account, showSignInLinks } from "../account.js";
import { badge, setBusy } from "../badge.js";
import { Board } from "../board/board.js";
import { pathOf } from "../board/ruleset.js";
import { toggleShape } from "../board/shapes.js";
import { gettext } from "../i18n.js";
import { visit } from "../navigation.js";
import { announce } from "../table/announcer.js";
import { closeWhileHidden, SeenReport } from "../table/attention.js";
import { bottomSide, flip } from "../table/flip.js";
import { MoveList } from "../table/move-list.js";
import { playAlert, startSound } from "../table/sound.js";
import { showStatus } from "../table/status.js";
import { setUpTools } from "../table/tools.js";
import { keepScreenOn } from "../table/wake-lock.js";
import { describeRoute, describeTurn, findTyped, namesSquares, noticeStatus, promptStatus } from "../table/words.js";
import { BallotPlayback } from "./ballot.js";
import { Clocks } from "./clocks.js";
import { Coach } from "./coach.js";
import { connect } from "./connection.js";
import { countDown } from "./countdown.js";
import { MoveDraft } from "./draft.js";
import { EndCard } from "./end-card.js";
import { MatchModel } from "./model.js";
import { More } from "./more.js";
import { showInTitle, tellChanges, tellPresence, tellTurns } from "./news.js";
import { Outbox } from "./outbox.js";
import { Pacing } from "./pacing.js";
import { showActions, showOffer } from "./panel.js";
import { aiOutage, eventLine, isFirstRowTaken } from "./phrases.js";
import { showPlayers } from "./players.js";
import { describePremove, playAhead, reach } from "./premoves.js";
import { hasGoneBack, needsNewPage } from "./restore.js";
import { Sayings } from "./sayings.js";
import { isSignedOut } from "./seat.js";
import { OFFLINE, offlineStatus, statusLine } from "./status-line.js";

const NEW_COOKIE_MS = 1500;
const RESTORED = { detail: gettext("The site was restored from a backup, so the game has gone back."), tone: "bad" };

export class MatchPage {
  // Words that cover the status until the player or the game moves on.
  #notice = null;
  #hint = null;
  #offline = false;
  #shapes = [];
  #awaitsTypedMove = false;
  #asksCoach = false;
  #plainTitle = document.title;
  #cookieTimer = null;
  #listening = new AbortController();

  constructor(root, state) {
    const { signal } = this.#listening;
    this.root = root;
    this.model = new MatchModel(state);
    this.draft = new MoveDraft(root.dataset.match, this.model);
    this.draft.restore();
    this.board = new Board(root.querySelector(".board"), {
      bottom: bottomSide(this.model.ownSide ?? "red"),
      namesSquares: false,
      onMove: (move) => this.play(move),
      onNotice: (notice) => this.#hearBoard(notice),
      onShape: (path) => {
        this.#shapes = toggleShape(this.#shapes, path);
        this.#render();
      },
    });
    this.pacing = new Pacing(this.model, (shown) => this.#accept(shown));
    this.sayings = new Sayings(root, this.model, (command) => this.socket.send(command), signal);
    this.moveList = new MoveList(root, (ply) => this.browse(ply), signal);
    this.more = new More(root, () => {
      this.#showStatus();
      this.moveList.scrollToShown();
    });
    this.tools = setUpTools(root, this.board, (text) => this.#playTyped(text));
    this.clocks = new Clocks(root, this.model);
    this.coach = new Coach(root, this.model, (animate) => this.#render(animate));
    this.ballot = new BallotPlayback(this.model, (animate) => this.#render(animate));
    this.endCard = new EndCard(root, this.model, { render: () => this.#notify(null), showAt: (ply, notice) => this.#showAt(ply, notice) });
    countDown(this.model, { tell: (words) => this.#notify(null, words), tick: () => this.#showStatus() }, signal);
    this.socket = connect(root.dataset.match, state, {
      onMessage: (message, isFirst) => this.#receive(message, isFirst),
      onOffline: () => this.#setOffline(true),
    });
    if (this.model.isSlow) closeWhileHidden(this.socket, signal);
    this.outbox = new Outbox(this.socket);
    this.seen = new SeenReport(this.socket, () => (this.model.isMailed ? this.model.state.version : null), signal);
    // The player may have signed in again, in another tab.
    document.addEventListener("visibilitychange", () => !document.hidden && isSignedOut(this.model) && this.socket.reconnect(), { signal });
    if (this.model.isSeated && this.model.state.kind !== "screen") startSound();
    badge.onChange = () => this.#render();
    this.ballot.startIfNew();
    this.#render();
  }

  destroy() {
    this.#listening.abort();
    clearTimeout(this.#cookieTimer);
    this.pacing.stop();
    this.ballot.stop();
    this.coach.dismiss();
    for (const part of [this.socket, this.clocks, this.board]) part.destroy();
  }

  /** The page has come without a load, so nothing else tells a screen reader, or places the focus. */
  arrive({ square }) {
    const { model, root } = this;
    (root.querySelector(`.square[data-square="${square}"]`) ?? root.querySelector(".status")).focus({ preventScroll: true });
    // The first move has just been watched on the front page, and the AI may have answered already.
    this.pacing.noteTurn(0.5);
    const last = model.browsing === null && model.turns.at(-1);
    if (last && model.state.players[last.side].kind === "ai") this.#showTurns([last]);
    announce(gettext("The game has started."), this.#status().headline);
  }

  showRefusal(words) {
    this.#notify({ ...words, tone: "bad" });
  }

  send(command) {
    this.outbox.send(command, this.pacing.latest.version);
    if (this.#offline) announce(offlineStatus(this).detail);
    this.#render();
  }

  /** Shows the move at once; the server's answer confirms it or takes it back. */
  play(move) {
    this.model.propose(move);
    this.#asksCoach = this.coach.isOn;
    this.#sendPending();
    this.#showTurns(this.model.turns.slice(-1));
    if (!this.model.isUnconfirmed) return;
    announce(this.#status().headline, this.#status().detail);
    if (this.root.querySelector(":is(.board, .typed-move) :focus-visible")) this.root.querySelector("[data-action=confirm-move]").focus();
  }

  /** In a slow game: sends the move that is on the board, or else takes it back. */
  answerConfirmation(sends) {
    if (this.root.querySelector(".offer :focus-visible")) this.root.querySelector(".square[tabindex='0']")?.focus();
    if (sends) this.model.isConfirmed = true;
    else this.model.withdraw();
    this.model.browse(Infinity);
    this.#sendPending();
    this.#notify(null, { detail: sends ? gettext("Move sent.") : gettext("Move taken back. Your move.") });
  }

  /** Plays the move that the coach stopped, or else takes it back. */
  answerCoach(plays) {
    this.coach.dismiss();
    this.#asksCoach = false;
    this.pacing.noteTurn();
    this.model.proposedAt = performance.now();
    if (this.root.querySelector(".offer :focus-visible")) this.root.querySelector(".square[tabindex='0']")?.focus();
    if (plays) this.#sendPending();
    else this.model.withdraw();
    this.#notify(null, plays ? null : { detail: gettext("Move taken back. Your move.") });
  }

  browse(ply) {
    this.ballot.stop();
    const stepsForward = ply === this.model.shownPly + 1;
    this.model.browse(ply);
    [this.#notice, this.#shapes] = [null, []];
    this.#render(stepsForward);
    announce(this.model.shownTurn ? gettext("Move {ply}: {turn}", { ply, turn: describeTurn(this.model.shownTurn) }) : gettext("The starting position."));
  }

  resume() {
    this.browse(this.model.turns.length);
  }

  flip() {
    flip(this.board, this.model.ownSide ?? "red");
    this.#render();
  }

  #showAt(ply, notice) {
    this.model.browse(ply);
    this.#notify(notice);
  }

  #sendPending() {
    if (this.model.pending && !this.coach.warning && !this.model.isUnconfirmed) this.#sendMove(this.model.pending, this.#asksCoach);
  }

  #sendMove(move, coach) {
    this.socket.send({ type: "move", move, ply: this.model.state.ply, think: this.model.think, ...(coach && { coach }) });
  }

  #playTyped(text) {
    if (this.#offline) return announce(OFFLINE);
    this.ballot.stop();
    this.model.browse(Infinity);
    if (this.model.isSlow) return this.#proposeTyped(text);
    this.#awaitsTypedMove = true;
    // The server explains what is wrong with a text that names no move.
    this.#sendMove(findTyped(text, this.model.state.legal).move ?? text, this.coach.isOn);
  }

  // It must be confirmed like any other, so it cannot go to the server to be read.
  #proposeTyped(text) {
    const { move, refusal } = findTyped(text, this.model.canMove ? this.model.state.legal : [], this.model.state.forbidden);
    if (!move) return this.#notify({ detail: refusal, tone: "bad" });
    this.tools.clearTypedMove();
    this.play(move);
  }

  #receive(message, isFirst) {
    if (message.type === "state") {
      this.#setOffline(false);
      if (isFirst) this.#startFrom(message);
      else this.#hearState(message);
      this.#refresh(message);
      this.outbox.hearState(message, isFirst);
    } else if (message.type === "presence") {
      this.#hearPresence(message);
    } else if (message.type === "ai_unavailable") {
      this.model.aiUnavailableAt = message.version;
      this.#notify(null, aiOutage(this.model));
    } else if (message.code === "not_found") {
      location.reload();
    } else if (message.type === "error") {
      this.model.withdraw();
      this.outbox.clear();
      this.#awaitsTypedMove = false;
      this.#notify(message.code === "game_over" ? null : { detail: message.message, tone: "bad" });
      if (message.code === "stale_move") this.socket.send({ type: "sync" });
    } else if (message.type === "coach") {
      if (message.ply !== this.model.state.ply || !this.model.allows("move")) return;
      this.#hint = null;
      this.coach.warn(message);
      this.#notify(null, this.coach.status);
      if (this.root.querySelector(".board :focus-visible")) this.root.querySelector("[data-action=try-again]").focus();
      playAlert();
    } else if (message.type === "hint") {
      if (this.outbox.waiting === "hint") this.outbox.clear();
      if (message.fen !== this.model.state.fen || !this.model.canMove) return;
      this.#hint = message.move;
      this.model.browse(Infinity);
      this.#notify({ headline: gettext("Hint: {route}.", { route: describeRoute(pathOf(message.move)) }) });
    }
  }

  // A connection's first state is taken whatever its version. The site may have been restored, or the session ended.
  #startFrom(state) {
    const known = this.pacing.latest;
    if (needsNewPage(state, known)) return location.reload();
    this.model.forgetOrder();
    if (!state.you.length) this.outbox.clear();
    this.pacing.showNow(state);
    if (hasGoneBack(state, known)) this.#notify(RESTORED);
    // The connection may have died with the move in it. Its ply makes a second copy harmless.
    this.#sendPending();
    this.seen.send();
  }

  // Time passes, and people come and go, without a new version.
  #refresh(state) {
    if (state.version !== this.model.state.version) return;
    this.clocks.set(state);
    this.model.noteExpiry(state);
    if (state.presence) this.#hearPresence({ version: state.version, ...state.presence });
  }

  #hearPresence(presence) {
    const previous = this.model.presence;
    this.model.notePresence(presence);
    tellPresence(previous, this.model);
    this.#render();
  }

  #hearState(state) {
    if (state.version <= this.pacing.latest.version) return;
    // The guest signed in from another tab, and this socket still speaks for the guest.
    if (!account && this.model.isSeated && !state.you.length) this.#cookieTimer = setTimeout(() => this.socket.reconnect(), NEW_COOKIE_MS);
    this.pacing.hear(state);
  }

  #accept(state) {
    const { state: previous, turns: shownTurns } = this.model;
    const { premove } = this.board;
    this.model.accept(state);
    this.clocks.set(state);
    if (state.rematch && !previous.rematch && this.model.isSeated) visit(`../${state.rematch}/`);
    if (isSignedOut(this.model)) showSignInLinks();
    if (this.#awaitsTypedMove && state.ply > previous.ply) {
      this.#awaitsTypedMove = false;
      this.tools.clearTypedMove();
    }
    if (state.outcome || !this.model.isSeated) this.root.querySelector(".resign-dialog").close();
    if (state.fen !== previous.fen || state.draw_offer || state.takeback_offer || state.outcome || !this.model.isSeated) this.#notice = this.#hint = null;
    if (this.model.event) this.#notice = isFirstRowTaken(this.model) ? null : { detail: eventLine(this.model) };
    if (previous.status === "waiting") this.ballot.startIfNew();
    this.#showTurns(this.model.turns.slice(shownTurns.length));
    tellChanges(previous, this.model);
    if (state.ply > previous.ply && this.model.canMove && !this.model.isSlow) playAhead(this.model, premove, { play: (move) => this.play(move), tell: (detail) => this.#notify({ detail }) }, this.#listening.signal);
    else if (state.ply < previous.ply) this.board.cancel();
  }

  #showTurns(turns) {
    if (turns.length) {
      this.pacing.noteTurn();
      [this.#hint, this.#shapes] = [null, []];
      if (this.model.pending) this.#notice = null;
    }
    this.#render(turns.length > 0 && this.model.browsing === null);
    tellTurns(turns);
  }

  #hearBoard(notice) {
    this.#shapes = [];
    if (notice.kind === "premove") return this.#notify(null, { detail: describePremove(notice.path) });
    if (notice.kind === "locked") {
      if (this.ballot.stop()) this.resume();
      const { headline, detail } = this.#status();
      this.#render();
      return announce(headline, detail);
    }
    const { spoken, ...words } = noticeStatus(notice);
    announce(spoken);
    this.#notify(words.headline ? words : null);
  }

  #notify(notice, spoken = notice) {
    this.#notice = notice;
    announce(spoken?.headline, spoken?.detail);
    this.#render();
  }

  #setOffline(offline) {
    if (offline === this.#offline) return;
    this.#offline = offline;
    // These were about a move or a choice that the lost connection has taken with it.
    [this.#notice, this.#awaitsTypedMove] = [null, false];
    if (offline) announce(OFFLINE, offlineStatus(this).detail);
    else announce(gettext("Back online."));
    this.#render();
  }

  #render(animate = false) {
    const { model, root } = this;
    const live = model.browsing === null;
    model.isWarned = Boolean(this.coach.warning);
    root.toggleAttribute("data-inviting", model.state.status === "waiting" && model.isSeated);
    root.toggleAttribute("data-started", model.hasStarted);
    root.dataset.status = model.state.status;
    root.dataset.ply = model.state.ply;
    this.board.show({
      position: model.shownPosition,
      legal: live && model.canMove && !this.#offline ? model.state.legal : [],
      forbidden: model.state.forbidden,
      lastTurn: model.shownTurn,
      arrows: live && this.#hint ? [{ path: pathOf(this.#hint) }] : (this.#notice?.arrows ?? []),
      shapes: this.#shapes,
      premoves: live && model.mayPremove ? { side: model.ownSide, reach: (path) => reach(model.shownPosition, path) } : null,
      animate,
      ...this.coach.view,
    });
    this.moveList.show(model.turns, model.shownPly);
    showPlayers(root, model, this.board.bottom);
    this.sayings.show(!this.#offline);
    showOffer(root, model, !this.#offline);
    showActions(root, model, !this.#offline);
    this.endCard.show(!this.#offline);
    showInTitle(model, this.#plainTitle);
    this.draft.save();
    keepScreenOn(model.isPlaying && (model.state.kind === "live" || model.isOnClock));
    setBusy(model.isPlaying && (model.state.kind === "live" || (model.isOnClock && model.state.rated)));
    this.clocks.draw();
    this.#showStatus();
  }

  #showStatus() {
    showStatus(this.root.querySelector(".status"), this.#status());
    const words = { ...promptStatus(this.board.prompt), ...this.#notice };
    this.board.namesSquares = this.more.isOpen || this.model.isUnconfirmed || namesSquares(words);
  }

  #status() {
    return statusLine(this, this.#notice, this.#offline);
  }
}
