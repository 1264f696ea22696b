// Tells the ear what has changed: sounds for everyone, and words for screen readers.

import { announce } from "../table/announcer.js";
import { playAlert, playEnd, playTurn } from "../table/sound.js";
import { describeTurn } from "../table/words.js";
import { eventLine, offer, ratingLine, result, turnLine } from "./phrases.js";

export function tellTurns(turns) {
  if (turns.length) playTurn(turns.at(-1));
  announce(...turns.map(describeTurn));
}

export function tellChanges(previous, model) {
  const { state } = model;
  announce(eventLine(model));
  if (state.outcome && !previous.outcome) {
    const { headline, detail } = result(model);
    announce(headline.replace(/(\w)$/, "$1."), detail, ratingLine(model));
    playEnd(model.ownSide && state.outcome.winner && state.outcome.winner !== model.ownSide);
  } else if (state.status === "playing" && previous.status === "waiting") {
    announce("The game has started.", ratingLine(model), turnLine(model));
    playAlert();
  } else if (state.ply !== previous.ply && model.canMove) {
    announce(turnLine(model));
  }
  const standing = offer(model);
  if (standing && (state.draw_offer !== previous.draw_offer || state.rematch_offer !== previous.rematch_offer)) {
    announce(standing.headline, standing.detail);
    if (standing.actions) playAlert();
  }
}
