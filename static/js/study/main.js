import { chooseRuleset } from "../board/ruleset.js";
import { onActions, pageData } from "../dom.js";
import { settle } from "../table/buttons.js";
import { StudyPage } from "./page.js";
import { setUpTabs } from "./tabs.js";

const DOUBLE_TAP_MS = 350;

const root = document.querySelector(".study");
const study = pageData("study");
chooseRuleset(study.ruleset);
const page = new StudyPage(root, study, pageData("lessons"));
let chosenAt = -Infinity;

setUpTabs(root, new URLSearchParams(location.search).has("explore") ? "explorer" : null);
addEventListener("online", () => page.retry());
onActions(root, {
  demonstrate: () => page.demonstrate(),
  "next-mistake": () => page.openGameAt(page.nextMistake),
  resume: () => page.resume(),
  reset: (button) => (settle(button), page.reset()),
  "open-draft": () => page.openEarlierDraft(),
  // The second half of a double tap would land on the next position's moves.
  play: ({ dataset }) => {
    if (performance.now() - chosenAt > DOUBLE_TAP_MS) page.play(dataset.move, true);
    chosenAt = performance.now();
  },
  "reveal-play": () => page.playOn.reveal(),
  retry: () => page.retry(),
  flip: () => page.flip(),
  "cancel-move": () => page.board.cancel(),
});
