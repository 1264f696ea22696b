// The front page: keeps the panel's choices consistent, and lets a move on the board start the game.

import { Board } from "./board/board.js";
import { applyMove, opponent, readFen, replay } from "./board/position.js";
import { chooseRuleset, showRuleset, ruleset } from "./board/ruleset.js";
import { element, pageData, setText } from "./dom.js";
import { gettext } from "./i18n.js";
import { pageSignal, prepareNextPage } from "./navigation.js";
import { showNotice } from "./setup/notice.js";
import { Presets } from "./setup/presets.js";
import { Preview } from "./setup/preview.js";
import { startGamesInPlace, unreachableStatus } from "./start-game.js";
import { namesSquares, noticeStatus, promptStatus } from "./table/words.js";

const form = document.querySelector(".setup");
const fields = form.elements;
const { given } = pageData("previews");
const preview = new Preview(form.dataset.previewUrl, given.fields, given, () => form.ariaBusy || show());
const signal = pageSignal();
const presets = new Presets(form);
// The last set-up position that could be read. It stays on the board while the next is typed.
let customFen = null;
const position = () => readFen(customFen ?? ruleset.start.fen);

const board = new Board(document.querySelector(".board"), {
  namesSquares: false,
  onMove(move) {
    showNotice({});
    const turn = applyMove(position(), move);
    board.show({ position: turn.after, lastTurn: turn, animate: true });
    // The move travels with the form, and only for as long as the board shows it.
    fields.move.value = move;
    form.requestSubmit();
  },
  onNotice(notice) {
    if (form.ariaBusy) return showNotice({ headline: gettext("Starting the game…") });
    if (notice.kind === "locked" && !fields.move.value) {
      const online = fields.opponent ? gettext("Press Send challenge first.") : gettext("Press Create game first.");
      return showNotice({ headline: gettext("The game has not started."), detail: fields.mode.value === "screen" ? gettext("Press Start game first.") : online });
    }
    const words = promptStatus(board.prompt) ?? noticeStatus(notice);
    showNotice(words, Boolean(board.prompt));
    board.namesSquares = namesSquares(words);
  },
});

function show() {
  if (ruleset.code !== fields.ruleset.value) customFen = null;
  chooseRuleset(fields.ruleset.value);
  showRuleset(form.closest(".stage-panel"));
  presets.apply();
  const onScreen = fields.mode.value === "screen";
  const fen = fields.fen.value.trim();
  // A draw count belongs to the position and the draw rule that it came with.
  const keepsCount = fen === given.fields.fen.trim() && (ruleset.draws.length === 1 || fields.draws.value === given.fields.draws);
  fields.quiet.value = keepsCount ? given.fields.quiet : "";
  fields.move.value = "";
  const isCustom = Boolean(fen || fields.quiet.value);
  const reading = isCustom ? preview.of({ ruleset: fields.ruleset.value, draws: fields.draws.value, fen, quiet: fields.quiet.value }) : ruleset.start;
  customFen = isCustom ? (reading?.fen ?? customFen) : null;
  if (reading) setText(form.querySelector("#fen-error"), reading.error ?? "");
  fields.fen.ariaInvalid = reading?.error ? "true" : null;
  if (fields.rated) fields.rated.disabled = isCustom || fields.opening.value.includes(",");
  form.querySelector(".custom-start").hidden = !isCustom;
  form.querySelector(".custom-count").hidden = !fields.quiet.value;
  board.bottom = onScreen ? (fields.red.value === "human" ? "red" : "black") : fields.color.value;
  const lastTurn = fields.opening.value.includes(",") ? replay(readFen(ruleset.start.fen), fields.opening.value.split(",")).at(-1) : null;
  const { legal = [], forbidden } = (onScreen && !form.ariaBusy && !fields.opening.value && fields[position().turn].value === "human" && reading) || {};
  board.show({ position: lastTurn?.after ?? position(), lastTurn, legal, forbidden });
}

// A choice that a link made becomes the player's own, to be remembered, once they touch it.
function claim(name) {
  const names = { red: "red black", black: "red black", other_clock: "clock" }[name] ?? name;
  fields.remember.value = [...new Set(`${fields.remember.value} ${names}`.split(" "))].join(" ");
}

form.addEventListener("input", ({ target }) => {
  if (target.value === "ai" && target.type === "radio") fields[opponent(target.name)].value = "human";
  // Two controls set the clock, and the one touched last counts.
  if (target.name === "clock") fields.other_clock.value = "";
  if (target.name === "other_clock") for (const radio of fields.clock) radio.checked = !target.value && !radio.value;
  claim(target.name);
  showNotice({});
  if (!form.ariaBusy) show();
});

function showRefusals(refusals) {
  const box = document.querySelector(".refusals");
  const isUnreachable = refusals === "unreachable";
  box.replaceChildren(...(isUnreachable ? [] : refusals).map((words) => element("p", { class: "callout error", role: "alert" }, words)));
  showNotice(isUnreachable ? unreachableStatus() : {}, true);
  box.closest(".intro").scrollIntoView({ block: "nearest" });
  show();
}

startGamesInPlace(document.querySelector("main"), showRefusals, signal);
// Once Start has been pressed, a move could no longer travel with the form.
addEventListener("submit", () => form.ariaBusy && !fields.move.value && show(), { signal });
// Also after Back, when the browser restores the form.
addEventListener("pageshow", () => form.ariaBusy || show(), { signal });
signal.addEventListener("abort", () => {
  preview.stop();
  board.destroy();
});
show();
// After the board's first frame, so that the game's files delay nothing.
requestAnimationFrame(() => setTimeout(prepareNextPage));
