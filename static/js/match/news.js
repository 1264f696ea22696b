// Tells the ear what has changed: sounds for everyone, and words for screen readers.

import { opponent } from "../board/position.js";
import { gettext } from "../i18n.js";
import { announce } from "../table/announcer.js";
import { playAlert, playResult } from "../table/sound.js";
import { describeTurn } from "../table/words.js";
import { drawWarning } from "./draws.js";
import { offer } from "./offers.js";
import { eventLine, ratingLine, result, turnLine } from "./phrases.js";
import { isSignedOut, lostSeat, signInWords } from "./seat.js";

export function tellTurns(turns) {
  announce(...turns.map(describeTurn));
}

export function tellChanges(previous, model) {
  const { state } = model;
  announce(eventLine(model));
  if (previous.you.length && !model.isSeated) {
    announce(lostSeat(model).headline, signInWords(model));
    playAlert();
  } else if (state.outcome && !previous.outcome) {
    const { headline, detail } = result(model);
    announce(headline.replace(/([\p{L}\d])$/u, "$1."), detail, ratingLine(model));
    const { winner } = state.outcome;
    playResult(!winner ? "draw" : model.ownSide && winner !== model.ownSide ? "loss" : "win");
  } else if (state.status === "playing" && previous.status === "waiting") {
    announce(gettext("The game has started."), ratingLine(model), turnLine(model));
    playAlert();
  } else if (state.ply !== previous.ply && model.canMove) {
    announce(turnLine(model), drawWarning(model));
    // Someone in another tab would miss the soft click of a move.
    if (!document.hasFocus()) playAlert();
  }
  const standing = offer(model);
  if (standing && ["draw_offer", "takeback_offer", "play_on_offer", "rematch_offer"].some((field) => state[field] !== previous[field])) {
    announce(standing.words);
    if (standing.actions) playAlert();
  }
}

export function showInTitle(model, plainTitle) {
  let news = model.ownSide && (model.canMove || model.isUnconfirmed) ? gettext("● Your move") : model.state.outcome && result(model).headline;
  if (isSignedOut(model)) news = gettext("Signed out");
  document.title = news ? `${news} · ${plainTitle}` : plainTitle;
}

export function tellPresence(previous, model) {
  const side = model.ownSide && opponent(model.ownSide);
  if (!side || !(model.isPlaying || model.allows("rematch")) || previous?.[side] === model.presence[side]) return;
  announce(model.presence[side] ? gettext("Your opponent is here.") : gettext("Your opponent is away."));
}
