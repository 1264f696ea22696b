// @ts-check
// A player's key moments. They come with the review, which takes a few seconds.

import { readFen } from "../board/position.js";
import { chooseRuleset } from "../board/ruleset.js";
import { onActions, pageData } from "../dom.js";
import { gettext } from "../i18n.js";
import { announce } from "../table/announcer.js";
import { showButton } from "../table/buttons.js";
import { fetchReport } from "./report.js";
import { Runner } from "./runner.js";

const root = /** @type {HTMLElement} */ (document.querySelector(".exercise"));
const game = pageData("game");
chooseRuleset(game.ruleset);
const runner = new Runner(root);
const playForm = /** @type {HTMLFormElement} */ (document.getElementById("play-moment"));

async function load() {
  runner.panel.say({ headline: gettext("Reviewing your game…"), detail: gettext("The coach is looking for the moves that you can learn most from."), tone: "calm" }, false);
  try {
    const { moments } = await fetchReport(game.turns, (done, total) => runner.panel.showCount(done, total));
    if (!moments?.length) return location.replace("?view=game");
    runner.begin(moments);
    offerToPlay(moments);
    announce(gettext("The review is ready."), root.querySelector(".headline")?.textContent, root.querySelector(".detail")?.textContent);
  } catch (error) {
    runner.panel.say({ headline: gettext("The review did not finish."), detail: /** @type {Error} */ (error).message, tone: "bad", actions: ["retry"] });
  }
}

/** @param {{fen: string, quiet: number}[]} moments The address says which of them is open. */
function offerToPlay(moments) {
  showButton(/** @type {HTMLElement} */ (root.querySelector("[form=play-moment]")), true);
  playForm.addEventListener("submit", () => {
    const { fen, quiet } = moments[Number(location.hash.slice(1)) - 1] ?? moments[0];
    playForm.fen.value = fen;
    playForm.quiet.value = quiet;
  });
}

runner.playback.start = readFen(game.fen);
runner.board.bottom = game.side;
runner.playback.draw([]);
onActions(root, { retry: load });
load();
