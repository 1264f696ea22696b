// The offers and the buttons beside the board.

import { badge } from "../badge.js";
import { opponent } from "../board/position.js";
import { setText } from "../dom.js";
import { gettext, localised } from "../i18n.js";
import { showButton } from "../table/buttons.js";
import { drawCountdown } from "./draws.js";
import { nextWaiting } from "./next-waiting.js";
import { invitesToRated, isReturnGameNext, nextGameActions, offer } from "./offers.js";
import { eventLine, footnote, gameTerms, isFirstRowTaken, standingLine } from "./phrases.js";
import { signInWords } from "./seat.js";

const waitedAtFirst = badge.turns;

/** The status box's second row. Nothing else uses it, so no message can hide an offer. */
export function showOffer(root, model, connected) {
  const { state } = model;
  const row = root.querySelector(".offer");
  const offered = heldMove(model) ?? offer(model);
  const standing = model.secondsToClaim === 0 ? { words: offered?.words ?? "", actions: ["claim-win", "claim-draw"] } : offered;
  const links = signInWords(model) ? ["sign-in"] : [model.isPlaying && "try-lines"];
  // The row has room for one button beside Rematch.
  const invites = invitesToRated(model) && !links.some(Boolean);
  if (invites) links.push("play-rated");
  const shown = standing?.actions ?? (state.rematch ? ["next-game"] : [...nextGameActions(model), ...links]);
  setText(row.querySelector("[data-action=rematch]"), isReturnGameNext(state) ? gettext("Return game") : gettext("Rematch"));
  setText(row.querySelector("[data-action=accept-rematch]"), isReturnGameNext(state) ? gettext("Accept") : gettext("Accept rematch"));
  setText(row.querySelector("p"), standing?.words ?? (signInWords(model) || (model.isSeated && isFirstRowTaken(model) && eventLine(model)) || (invites ? gettext("Ready to earn a rating?") : standingLine(model))));
  row.classList.toggle("standing", Boolean(standing));
  root.querySelector(".status").classList.toggle("countdown", state.status === "playing" && Boolean(drawCountdown(model)));
  // Accepting stands where asking stood, and means the same, so a tap on its way there still counts.
  const ready = [...row.querySelectorAll("[aria-disabled=false]:not([hidden])")].map((button) => `accept-${button.dataset.action}`);
  for (const button of row.querySelectorAll("[data-action]")) {
    const { action } = button.dataset;
    if (shown.includes(action) && ready.includes(action)) button.hidden = false;
    showButton(button, shown.includes(action), button.matches("a") || connected);
  }
  root.toggleAttribute("data-offering", Boolean(row.querySelector("p").textContent || row.querySelector(".button:not([hidden])")));
  if (state.rematch) row.querySelector(".next-game").href = `../${state.rematch}/`;
}

function canReview(state) {
  return state.status === "over" && state.ply > state.opening_turns;
}

/** It is greyed while a move is on the board that the server does not have. */
function showWayOn(root, model) {
  const link = root.querySelector(".way-on");
  const next = nextWaiting(root.dataset.match, badge.turns, waitedAtFirst);
  link.href = next ? `../${next}/` : localised("/my-games/");
  setText(link.lastElementChild, next ? gettext("Next game") : gettext("My games"));
  showButton(link, model.isSeated && !model.state.rematch, !model.pending);
}

function heldMove({ isWarned, isUnconfirmed, state }) {
  if (isWarned) return { words: "", actions: ["see-why", "try-again", "play-it"] };
  if (!isUnconfirmed) return null;
  return { words: state.draw_offer === opponent(state.turn) ? gettext("Moving declines the draw.") : "", actions: ["change-move", "confirm-move"] };
}

/** While a game lasts, each of these keeps its place: one that cannot be used just now is greyed, not removed. */
export function showActions(root, model, connected) {
  const { state, isPlaying, isSeated } = model;
  const over = state.status === "over";
  const has = (action) => isPlaying && model.supports(action);
  // Each is [shown, available].
  const buttons = {
    hint: [has("hint"), model.allows("hint") && !model.pending],
    undo: [has("undo"), model.allows("undo")],
    "undo-ending": [model.allows("undo_ending") && state.ply > state.opening_turns, true],
    takeback: [has("takeback"), model.allows("takeback") && !state.takeback_offer && !model.isHeld],
    "offer-draw": [has("draw"), model.allows("draw") && !state.draw_offer && !model.isHeld],
    "give-time": [has("give_time"), model.allows("give_time")],
    "abort-game": [isPlaying && model.allows("abort"), true],
    resign: [model.allows("resign") && !model.allows("abort"), true],
  };
  for (const [action, [shown, available]] of Object.entries(buttons)) {
    showButton(root.querySelector(`[data-action=${action}]`), shown, available && connected);
  }
  root.querySelector(".say-button")?.toggleAttribute("hidden", !model.hasStarted || !isSeated);
  showButton(root.querySelector("[data-action=abort]"), state.status === "waiting" && model.allows("abort"), connected);
  if (state.source !== "tournament") showButton(root.querySelector(".new-game"), over || !isSeated);
  showButton(root.querySelector(".review"), canReview(state));
  if (model.isSlow) showWayOn(root, model);
  setText(root.querySelector(".game-terms"), gameTerms(model));
  const note = root.querySelector(".footnote");
  setText(note, footnote(model));
  note.hidden = !note.textContent;
  showSuggestions(root, model);
}

function showSuggestions(root, { state, ownSide }) {
  const player = ["aborted", "forfeit", "adjudicated"].includes(state.outcome?.reason ?? "aborted") ? null : state.players[ownSide];
  showButton(root.querySelector(".save-game a"), player?.kind === "guest");
  root.querySelector(".save-game").hidden = player?.kind !== "guest";
}
