// Everything beside the board: the players and the buttons.

import { opponent } from "../board/position.js";
import { setAvailable, setText } from "../dom.js";
import { sideName } from "../table/words.js";
import { footnote, playerName } from "./phrases.js";

export function showPlayers(root, model, bottom) {
  showPlayer(root.querySelector(".player.bottom"), model, bottom);
  showPlayer(root.querySelector(".player.top"), model, opponent(bottom));
}

function showPlayer(box, model, side) {
  const { kind, name, level, rating, provisional } = model.state.players[side];
  const showsRating = rating && (kind === "account" || model.state.rated);
  const details = [sideName(side), level && `Level ${level}`, showsRating && `${rating}${provisional ? "?" : ""}`, `${model.capturedBy(side)} captured`];
  box.dataset.side = box.querySelector(".disc").dataset.side = side;
  box.classList.toggle("to-move", model.state.status === "playing" && model.turn === side);
  setText(box.querySelector(".player-name"), playerName(model, side));
  if (kind === "account") box.querySelector(".player-name").href = `/players/${encodeURIComponent(name)}/`;
  else box.querySelector(".player-name").removeAttribute("href");
  const presence = box.querySelector(".presence");
  presence.hidden = !model.presence || side === model.ownSide || model.state.status !== "playing";
  presence.toggleAttribute("data-present", Boolean(model.presence?.[side]));
  setText(presence, model.presence?.[side] ? "Here" : "Away");
  setText(box.querySelector(".player-details"), details.filter(Boolean).join(" · "));
}

export function showActions(root, model, connected) {
  const { state, isPlaying, isSeated } = model;
  const over = state.status === "over";
  const assists = isPlaying && state.mode === "screen" && !state.rated;
  const online = isPlaying && state.mode === "friend";
  const hasOpponent = Object.values(state.players).every(({ kind }) => kind !== "nobody");
  const hasMoved = model.turns.some(({ side }) => state.you.includes(side));
  // Each is [shown, available].
  const buttons = {
    hint: [assists, model.canMove],
    undo: [assists, hasMoved],
    takeback: [online && !state.rated && state.ply >= 2, !state.takeback_offer],
    "abort-game": [online && state.ply < 2, true],
    "offer-draw": [isPlaying, !state.draw_offer],
    resign: [isPlaying, true],
    rematch: [over && isSeated && hasOpponent && !state.rematch, !state.rematch_offer],
  };
  for (const [action, [shown, available]] of Object.entries(buttons)) {
    const button = root.querySelector(`[data-action=${action}]`);
    button.hidden = !shown;
    setAvailable(button, available && connected);
  }
  root.querySelector(".new-game").hidden = !over && isSeated;
  root.querySelector(".review").hidden = !over || !state.ply;
  const next = root.querySelector(".next-game");
  next.hidden = !state.rematch;
  if (state.rematch) next.href = `../${state.rematch}/`;
  const note = root.querySelector(".footnote");
  setText(note, footnote(model));
  note.hidden = !note.textContent;
  showSuggestions(root, model);
}

function showSuggestions(root, { state, ownSide }) {
  const player = (state.outcome?.reason ?? "aborted") === "aborted" ? null : state.players[ownSide];
  root.querySelector(".save-game").hidden = player?.kind !== "guest";
  const form = root.querySelector(".next-level");
  form.hidden = !player?.next_level;
  if (form.hidden) return;
  form.elements.level.value = player.next_level;
  setText(form.querySelector("button"), `You win most games here. Try level ${player.next_level}`);
}
