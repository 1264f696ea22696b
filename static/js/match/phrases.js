// What the page says about a game.

import { isCapture, opponent } from "../board/position.js";
import { clockName } from "../table/days.js";
import { plural, sideName } from "../table/words.js";
import { drawCount, drawCountdown, lastMinuteWarning, minutesAndSeconds, timeLimit } from "./limits.js";
import { lapsedTakeback, spentOffers } from "./offers.js";
import { lostSeat } from "./seat.js";

const RULESETS = { american: "American", international: "International" };

const DRAWS = {
  one_each: "Each side has one piece left.",
  no_capture: "20 moves without a capture (10 each).",
  repetition: "The same position stood three times.",
  no_progress: "40 moves each with no capture and no man moved.",
  agreed: "The players agreed to it.",
  abandoned: "One player left, and the other chose a draw.",
  idle: "One player made no move for 3 minutes, and the other chose a draw.",
  adjudicated: "The organiser ended the game.",
};

const LOSSES = {
  captured: (loser) => `${loser} has no pieces left.`,
  blocked: (loser) => `${loser} is blocked and cannot move.`,
  resigned: (loser) => `${loser} resigned.`,
  timeout: (loser) => `${loser} ran out of time.`,
  abandoned: (loser) => `${loser} left the game.`,
  day: (loser) => `${loser} made no move within the 24-hour limit.`,
  idle: (loser) => `${loser} made no move for 3 minutes.`,
  forfeit: (loser) => `${loser} made no first move in time, and forfeits.`,
  adjudicated: () => "The organiser ended the game.",
};

export function playerName({ state, ownSide }, side) {
  const player = state.players[side];
  return side === ownSide && player.kind === "guest" ? "You" : (player.nickname ?? player.name);
}

function otherPlayer({ state }, side) {
  const { kind, name, nickname } = state.players[side];
  return nickname ?? (kind === "ai" || kind === "account" ? name : sideName(side));
}

/** What kind of game this is, for the line that an offer takes over. */
export function gameLine(model) {
  if (model.allows("play_on")) return "Play on, under tournament draws?";
  const { ruleset, rated, status, opening, pair, time_control: clock } = model.state;
  if (pair && status === "over" && model.state.outcome.reason !== "aborted") return `${opening ?? "This"} ballot: ${score(model, pair)}`;
  const ratedWords = model.state.players[model.ownSide]?.unrated_because ? "No rating change" : "Rated";
  const kind = [!model.isSeated && "Watching", rated ? ratedWords : model.state.source === "tournament" ? "Tournament" : "Casual", RULESETS[ruleset], model.isSlow && model.isSeated ? "" : clockName(clock), model.hasStarted && opening];
  // Where the line shares its row with buttons, the count waits until it matters.
  const sharesRow = model.isSlow || (model.state.source === "tournament" && !model.isSeated);
  if (status === "playing" && (!sharesRow || 2 * model.state.quiet >= model.state.quiet_limit)) kind.push(drawCount(model));
  return kind.filter(Boolean).join(" · ");
}

function score(model, points) {
  const first = model.ownSide ?? "red";
  const figure = (side) => String(points[side]).replace(/^0\.5$|\.5$/, "½");
  const second = opponent(first);
  return `${playerName(model, first)} ${figure(first)}\u00a0–\u00a0${figure(second)} ${playerName(model, second)}`;
}

function seriesLine(model) {
  const { series, pair } = model.state;
  const ballot = pair && model.hasStarted && `Ballot, game ${pair.game} of 2${pair.game === 2 ? `: ${score(model, pair)}` : ""}.`;
  return [ballot, series.game > (pair?.game ?? 1) && `Series: ${score(model, series)}`].filter(Boolean).join(" ");
}

function unansweredChallenge({ state: { challenge, missed_limit: missed } }) {
  if (challenge.declined) return { headline: "Challenge declined", detail: `${challenge.opponent} has declined it.` };
  return missed
    ? { headline: "Challenge expired", detail: "It was not answered in time." }
    : { headline: "Challenge withdrawn", detail: "It counts for nobody." };
}

function victory(model, winner) {
  if (winner === model.ownSide) return { headline: `You win as ${sideName(winner)}!`, tone: "good" };
  const name = otherPlayer(model, winner);
  return { headline: name === sideName(winner) ? `${name} wins` : `${name} wins as ${sideName(winner)}` };
}

function correctedResult(model) {
  const { correction } = model.state;
  const headline = { draw: "Draw", void: "No result" }[correction];
  return { ...(headline ? { headline } : victory(model, correction)), detail: "The organiser changed the result." };
}

export function result(model) {
  if (model.state.correction) return correctedResult(model);
  const { outcome: { winner, reason }, expired, missed_limit: missed, turn } = model.state;
  if (reason === "aborted") {
    if (model.state.challenge) return unansweredChallenge(model);
    if (model.state.source === "tournament") return { headline: "No result", detail: missed ? "Neither player came in time, so both forfeit." : "The game was ended, and neither player scores." };
    if (missed === "clock") return { headline: "Game aborted", detail: `${sideName(turn)} made no first move in time. It counts for nobody.` };
    if (expired) return { headline: "Game aborted", detail: "A first move was not made within 24 hours. It counts for nobody." };
    if (missed === "first_move") return { headline: "Game aborted", detail: `${sideName(turn)} made no first move within 2 minutes. It counts for nobody.` };
    return !model.hasStarted
      ? { headline: "Invitation closed", detail: "It was cancelled or it expired. Start a new game for a new code." }
      : { headline: "Game aborted", detail: "It counts for nobody." };
  }
  if (!winner) return { headline: "Draw", detail: DRAWS[missed] ?? DRAWS[reason] };
  return { ...victory(model, winner), detail: (LOSSES[missed] ?? LOSSES[reason])(sideName(opponent(winner))) };
}

export function turnLine(model) {
  const { state, turn } = model;
  if (model.canMove) {
    const capture = state.legal.some(isCapture);
    if (model.ownSide) return capture ? "Your move: you must capture." : "Your move.";
    return `${sideName(turn)} to move${capture ? ", and must capture" : ""}.`;
  }
  if (model.isWarned) return "The coach waits for your answer.";
  if (model.isUnconfirmed) return "Your move waits to be confirmed.";
  if (model.isAiUnavailable) return "The AI is not working just now.";
  if (model.isSlow && model.pending) return "Sending your move…";
  if (state.players[turn].kind === "ai") return `${state.players[turn].name} is thinking…`;
  return model.ownSide ? `Waiting for ${sideName(turn)} to move…` : `${sideName(turn)} to move.`;
}

/** An opponent who is gone or does not move on their turn, as a status; null if they are not. */
export function absence(model) {
  const seconds = model.secondsToClaim;
  if (seconds === null) return null;
  const name = sideName(model.turn);
  if (model.presence[model.turn]) {
    return seconds
      ? { detail: `Unless they move, you can claim the game in ${minutesAndSeconds(seconds)}.` }
      : { headline: `${name} is not moving.`, detail: "It has been 3 minutes. You can end the game now, or go on waiting.", tone: "" };
  }
  return seconds
    ? { headline: `${name} is away.`, detail: `Unless they come back, you can claim the game in ${minutesAndSeconds(seconds)}.` }
    : { headline: `${name} has left the game.`, detail: "You can end it now, or go on waiting.", tone: "" };
}

/** An AI that cannot answer, as a status; null if it can. */
export function aiOutage(model) {
  if (!model.isAiUnavailable) return null;
  // It is then a draw offer that waits.
  if (model.canMove) return { detail: "The AI cannot answer your offer just now." };
  return { detail: "Your game is saved, and goes on when it is back.", tone: "bad" };
}

/** The news in a state's `event`. */
export function eventLine(model) {
  const ai = Object.values(model.state.players).find(({ kind }) => kind === "ai");
  const line = {
    draw_declined: ai
      ? `${ai.name} plays on. It takes a draw only late in a game, and when it is not ahead.`
      : "The draw offer was declined.",
    rematch_declined: "The rematch was declined.",
    rematch_withdrawn: "The offer was withdrawn.",
    rematch_lapsed: "They left, so the offer lapsed.",
    play_on_declined: "The offer to play on was declined.",
    play_on_withdrawn: "The offer was withdrawn.",
    play_on_lapsed: "They left, so the offer lapsed.",
    takeback_declined: "The takeback was declined.",
    undone: "Move taken back.",
    conditional_played: model.state.outcome ? "" : model.canMove || !model.isSeated ? "That reply was left in advance." : "Your conditional reply was played.",
  }[model.event];
  return [line, lapsedTakeback(model)].filter(Boolean).join(" ");
}

/** Whether an event goes in the offers' row, since the first holds a result or a countdown. */
export function isFirstRowTaken(model) {
  return model.state.status === "over" || model.state.time_limit === "first_move" || Boolean(lastMinuteWarning(model));
}

export function status(model) {
  const { state } = model;
  if (state.status !== "over" && lostSeat(model)) return lostSeat(model);
  if (state.status === "waiting") {
    if (state.challenge) return { headline: "Waiting for an answer…", detail: "The game starts the moment they accept." };
    return model.isSeated
      ? { headline: "Waiting for your friend…", detail: "The game starts the moment they join." }
      : { headline: "This game has not started.", detail: "To play in it, ask its creator for the code." };
  }
  if (state.status === "over") return { tone: "calm", final: true, ...result(model) };
  const warning = lastMinuteWarning(model);
  if (model.browsing !== null) {
    if (warning) return { headline: "Looking back.", detail: warning, tone: "bad", actions: ["resume"] };
    const place = model.browsing ? `After ${state.moves[model.browsing - 1] ?? model.pending}.` : "The start.";
    return { headline: "Looking back.", detail: `${place} ${turnLine(model)}`, tone: "calm", actions: ["resume"] };
  }
  if (model.isUnconfirmed) return { headline: `Play ${model.pending}?`, detail: "It is not sent until you confirm it." };
  if (warning) return { headline: turnLine(model), detail: warning, tone: "bad" };
  const detail = drawCountdown(model) || timeLimit(model);
  return { headline: turnLine(model), detail, tone: model.canMove ? "" : "calm", ...absence(model), ...aiOutage(model) };
}

export const signed = (change) => `${change < 0 ? "−" : "+"}${Math.abs(change)}`;

export function ratingLine({ state, ownSide, isSeated }) {
  if (!state.outcome) return state.guest_made_casual && isSeated ? "This game is casual, because a guest joined it." : "";
  const { rating, provisional, rating_change: change, unrated_because: why } = state.players[ownSide ?? state.you[0]] ?? {};
  if (why) return `No rating change. ${why}`;
  if (typeof change !== "number") return "";
  return `Your rating: ${rating} (${signed(change)})${provisional ? ", provisional" : ""}.`;
}

function repliesLine({ state: { conditionals } }) {
  return conditionals.length ? `You have saved ${plural(conditionals.length, "line")} of conditional replies.` : "";
}

export function footnote(model) {
  return [ratingLine(model), seriesLine(model), repliesLine(model), spentOffers(model)].filter(Boolean).join(" ");
}
