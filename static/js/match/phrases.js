// What the page says about a game.

import { isCapture, opponent } from "../board/position.js";
import { ruleset, sideName } from "../board/ruleset.js";
import { gettext, locale, ngettext, pgettext } from "../i18n.js";
import { daysAMove, timeLeft } from "../table/days.js";
import { briefly } from "../table/words.js";
import { countedOut, drawCount, drawWarning } from "./draws.js";
import { lastMinuteWarning, minutesAndSeconds, timeLimit } from "./limits.js";
import { lapsedTakeback, spentOffers, wasEndedByBan } from "./offers.js";
import { lostSeat } from "./seat.js";

// A longer name would crowd the reason out on a small phone. The winner's bar still shows it.
const LONGEST_IN_A_HEADLINE = 18;

const DRAWS = {
  one_each: () => gettext("Each side has one piece left."),
  repetition: () => gettext("The same position stood three times."),
  agreed: () => gettext("The players agreed to it."),
  abandoned: () => gettext("One player left, and the other chose a draw."),
  idle: () => gettext("One player made no move for 3 minutes, and the other chose a draw."),
  adjudicated: () => gettext("The organiser ended the game."),
};

const LOSSES = {
  captured: (side) => gettext("{side} has no pieces left.", { side }),
  blocked: (side) => gettext("{side} is blocked and cannot move.", { side }),
  resigned: (side) => gettext("{side} resigned.", { side }),
  timeout: (side) => gettext("{side} ran out of time.", { side }),
  abandoned: (side) => gettext("{side} left the game.", { side }),
  day: (side) => gettext("{side} made no move within the 24-hour limit.", { side }),
  idle: (side) => gettext("{side} made no move for 3 minutes.", { side }),
  forfeit: (side) => gettext("{side} made no first move in time, and forfeits.", { side }),
  adjudicated: DRAWS.adjudicated,
};

/** A bot's label comes first, where a narrow screen cannot cut it off. */
const labelled = ({ name, nickname, bot }) => `${bot ? "BOT " : ""}${nickname ?? name}`;

export function playerName({ state, ownSide }, side) {
  const player = state.players[side];
  return side === ownSide && player.kind === "guest" ? gettext("You") : labelled(player);
}

/** For the row of offers, while none stands. Mostly empty. */
export function standingLine(model) {
  if (model.allows("play_on")) return gettext("Play on, under tournament draws?");
  const { status, opening, pair } = model.state;
  if (pair && status === "over" && model.state.outcome.reason !== "aborted") {
    const ballot = { opening, score: score(model, pair) };
    return opening ? gettext("{opening} ballot: {score}", ballot) : gettext("This ballot: {score}", ballot);
  }
  return model.isSeated ? "" : gettext("Watching this game.");
}

/** Empty for a casual game. */
export function stakes({ state, ownSide }) {
  if (!state.rated) return "";
  return state.players[ownSide]?.unrated_because ? gettext("No rating change") : gettext("Rated");
}

/** What kind of game this is, in a club player's words. */
export function gameTerms(model) {
  const { source, status, countdown, opening, time_control: clock } = model.state;
  const kind = stakes(model) || (source === "tournament" ? gettext("Tournament") : gettext("Casual"));
  return [kind, ruleset.name, model.isSlow ? daysAMove(clock) : clock?.replace(/^[\d.]+/, (minutes) => Number(minutes).toLocaleString(locale)), model.hasStarted && opening, status === "playing" && drawCount(countdown)].filter(Boolean).join(" · ");
}

function score(model, points) {
  const first = model.ownSide ?? "red";
  const figure = (side) => String(points[side]).replace(/^0\.5$|\.5$/, "½");
  const second = opponent(first);
  return `${playerName(model, first)} ${figure(first)}\u00a0–\u00a0${figure(second)} ${playerName(model, second)}`;
}

function seriesLine(model) {
  const { series, pair } = model.state;
  const ballot = pair && model.hasStarted && (pair.game === 2 ? gettext("Ballot, game 2 of 2: {score}.", { score: score(model, pair) }) : gettext("Ballot, game 1 of 2."));
  return [ballot, series.game > (pair?.game ?? 1) && gettext("Series: {score}", { score: score(model, series) })].filter(Boolean).join(" ");
}

function unansweredChallenge({ state: { challenge, missed_limit: missed } }) {
  const name = labelled({ name: challenge.opponent, bot: challenge.bot });
  if (challenge.declined) return { headline: gettext("Challenge declined"), detail: gettext("{name} has declined it.", { name }) };
  return missed
    ? { headline: gettext("Challenge expired"), detail: gettext("It was not answered in time.") }
    : { headline: gettext("Challenge withdrawn"), detail: gettext("It counts for nobody.") };
}

function victory(model, winner) {
  const { kind, nickname } = model.state.players[winner];
  const names = { name: labelled(model.state.players[winner]), side: sideName(winner) };
  if (winner === model.ownSide) return { headline: gettext("You win as {side}!", names), tone: "good" };
  const isNamed = (nickname || kind === "ai" || kind === "account") && names.name.length <= LONGEST_IN_A_HEADLINE;
  return { headline: isNamed ? gettext("{name} wins as {side}", names) : gettext("{side} wins", names) };
}

function correctedResult(model) {
  const { correction } = model.state;
  const headline = { draw: pgettext("result", "Draw"), void: gettext("No result") }[correction];
  return { ...(headline ? { headline } : victory(model, correction)), detail: gettext("The organiser changed the result.") };
}

export function result(model) {
  if (model.state.correction) return correctedResult(model);
  const { outcome: { winner, reason }, missed_limit: missed, turn, countdown } = model.state;
  if (reason === "aborted") {
    if (model.state.challenge) return unansweredChallenge(model);
    if (model.state.source === "tournament") return { headline: gettext("No result"), detail: missed ? gettext("Neither player came in time, so both forfeit.") : gettext("The game was ended, and neither player scores.") };
    if (missed === "clock") return { headline: gettext("Game aborted"), detail: gettext("{side} made no first move in time. It counts for nobody.", { side: sideName(turn) }) };
    if (missed === "day") return { headline: gettext("Game aborted"), detail: gettext("A first move was not made within 24 hours. It counts for nobody.") };
    if (missed === "first_move") return { headline: gettext("Game aborted"), detail: gettext("{side} made no first move within 2 minutes. It counts for nobody.", { side: sideName(turn) }) };
    if (wasEndedByBan(model.state)) return { headline: gettext("Game aborted"), detail: gettext("Staff banned one of the players. It counts for nobody.") };
    return !model.hasStarted
      ? { headline: gettext("Invitation closed"), detail: gettext("It was cancelled or it expired. Start a new game for a new code.") }
      : { headline: gettext("Game aborted"), detail: gettext("It counts for nobody.") };
  }
  if (!winner) return { headline: pgettext("result", "Draw"), detail: reason === countdown.reason ? countedOut(countdown) : (DRAWS[missed] ?? DRAWS[reason])?.() };
  return { ...victory(model, winner), detail: (LOSSES[missed] ?? LOSSES[reason])(sideName(opponent(winner))) };
}

export function turnLine(model) {
  const { state, turn } = model;
  const side = sideName(turn);
  if (model.canMove) {
    const capture = state.legal.some(isCapture);
    if (model.ownSide) return capture ? gettext("Your move: you must capture.") : gettext("Your move.");
    return capture ? gettext("{side} to move, and must capture.", { side }) : gettext("{side} to move.", { side });
  }
  if (model.isWarned) return gettext("The coach waits for your answer.");
  if (model.isUnconfirmed) return gettext("Your move waits to be confirmed.");
  if (model.isAiUnavailable) return gettext("The AI is not working just now.");
  if (model.isSlow && model.pending) return gettext("Sending your move…");
  if (state.players[turn].kind === "ai") return gettext("{name} is thinking…", { name: state.players[turn].name });
  return model.ownSide ? gettext("Waiting for {side} to move…", { side }) : gettext("{side} to move.", { side });
}

/** An opponent who is gone or does not move on their turn, as a status; null if they are not. */
export function absence(model) {
  const seconds = model.secondsToClaim;
  if (seconds === null) return null;
  const [side, time] = [sideName(model.turn), minutesAndSeconds(seconds)];
  if (model.presence[model.turn]) {
    return seconds
      ? { detail: gettext("Unless they move, you can claim the game in {time}.", { time }) }
      : { headline: gettext("{side} is not moving.", { side }), detail: gettext("It has been 3 minutes. You can end the game now, or go on waiting."), tone: "" };
  }
  return seconds
    ? { headline: gettext("{side} is away.", { side }), detail: gettext("Unless they come back, you can claim the game in {time}.", { time }) }
    : { headline: gettext("{side} has left the game.", { side }), detail: gettext("You can end it now, or go on waiting."), tone: "" };
}

/** An AI that cannot answer, as a status; null if it can. */
export function aiOutage(model) {
  if (!model.isAiUnavailable) return null;
  // It is then a draw offer that waits.
  if (model.canMove) return { detail: gettext("The AI cannot answer your offer just now.") };
  return { detail: gettext("Your game is saved, and goes on when it is back."), tone: "bad" };
}

function timeGiven({ ownSide }, side) {
  if (!ownSide) return gettext("{side} was given more time.", { side: sideName(side) });
  return side === ownSide ? gettext("Your opponent gave you more time.") : gettext("You gave your opponent more time.");
}

function holidayLine({ state: { holidays, status }, ownSide }) {
  const lines = Object.entries(status === "playing" ? holidays : {}).map(([side, left]) => {
    const words = { side: sideName(side), time: timeLeft(left) };
    return side === ownSide ? gettext("You are on holiday for another {time}.", words) : gettext("{side} is on holiday for another {time}, and their clock waits.", words);
  });
  return lines.join(" ");
}

/** The news in a state's `event`. */
export function eventLine(model) {
  const ai = Object.values(model.state.players).find(({ kind }) => kind === "ai");
  const line = {
    draw_declined: ai
      ? gettext("{name} plays on. It takes a draw only late in a game, and when it is not ahead.", { name: ai.name })
      : gettext("The draw offer was declined."),
    rematch_declined: gettext("The rematch was declined."),
    rematch_withdrawn: gettext("The offer was withdrawn."),
    rematch_lapsed: gettext("They left, so the offer lapsed."),
    play_on_declined: gettext("The offer to play on was declined."),
    play_on_withdrawn: gettext("The offer was withdrawn."),
    play_on_lapsed: gettext("They left, so the offer lapsed."),
    takeback_declined: gettext("The takeback was declined."),
    time_given_to_red: timeGiven(model, "red"),
    time_given_to_black: timeGiven(model, "black"),
    undone: gettext("Move taken back."),
    conditional_played: model.state.outcome ? "" : model.canMove || !model.isSeated ? gettext("That reply was left in advance.") : gettext("Your conditional reply was played."),
  }[model.event];
  return [line, lapsedTakeback(model)].filter(Boolean).join(" ");
}

/** Whether an event goes in the offers' row, since the first holds a result or a countdown. */
export function isFirstRowTaken(model) {
  return model.state.status === "over" || model.state.time_limit === "first_move" || Boolean(lastMinuteWarning(model));
}

/** Empty while the server runs the game. */
function offlineLine({ offline, players }) {
  if (!offline) return "";
  const isTopLevel = Object.values(players).some(({ level }) => level === 5);
  return isTopLevel ? gettext("Offline, level 5 does its best in a second.") : gettext("Offline. The game goes on, and is saved here.");
}

export function status(model) {
  const { state } = model;
  if (state.status !== "over" && lostSeat(model)) return lostSeat(model);
  if (state.status === "waiting") {
    if (state.challenge) return { headline: gettext("Waiting for an answer…"), detail: gettext("The game starts the moment they accept.") };
    return model.isSeated
      ? { headline: gettext("Waiting for your friend…"), detail: gettext("The game starts the moment they join.") }
      : { headline: gettext("This game has not started."), detail: gettext("To play in it, ask its creator for the code.") };
  }
  if (state.status === "over") return { tone: "calm", final: true, ...result(model) };
  const warning = lastMinuteWarning(model);
  if (model.browsing !== null) {
    if (warning) return { headline: gettext("Looking back."), detail: warning, tone: "bad", actions: ["resume"] };
    const place = model.browsing ? gettext("After {move}.", { move: briefly(state.moves[model.browsing - 1] ?? model.pending) }) : gettext("The start.");
    return { headline: gettext("Looking back."), detail: `${place} ${turnLine(model)}`, tone: "calm", actions: ["resume"] };
  }
  if (model.isUnconfirmed) return { headline: gettext("Play {move}?", { move: briefly(model.pending) }), detail: gettext("It is not sent until you confirm it.") };
  if (warning) return { headline: turnLine(model), detail: warning, tone: "bad" };
  const detail = drawWarning(model) || timeLimit(model) || offlineLine(state);
  return { headline: turnLine(model), detail, tone: model.canMove ? "" : "calm", ...absence(model), ...aiOutage(model) };
}

export const signed = (change) => `${change < 0 ? "−" : "+"}${Math.abs(change)}`;

export function ratingLine({ state, ownSide, isSeated }) {
  const bots = Object.values(state.players).filter(({ bot }) => bot);
  const own = state.players[ownSide];
  if (!state.outcome && bots.length === 1 && own?.kind === "account" && !own.bot) return gettext("A game between a person and a bot is never rated.");
  if (!state.outcome) return state.guest_made_casual && isSeated ? gettext("This game is casual, because a guest joined it.") : "";
  const { rating, provisional, rating_change: change, unrated_because: why } = state.players[ownSide ?? state.you[0]] ?? {};
  if (why) return gettext("No rating change. {why}", { why });
  if (typeof change !== "number") return "";
  const figures = { rating, change: signed(change) };
  return provisional ? gettext("Your rating: {rating} ({change}), provisional.", figures) : gettext("Your rating: {rating} ({change}).", figures);
}

function repliesLine({ state: { conditionals } }) {
  return conditionals.length ? ngettext("You have saved {count} line of conditional replies.", "You have saved {count} lines of conditional replies.", conditionals.length) : "";
}

export function footnote(model) {
  return [holidayLine(model), ratingLine(model), seriesLine(model), repliesLine(model), spentOffers(model)].filter(Boolean).join(" ");
}
