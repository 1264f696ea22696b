import { onActions, pageData } from "../dom.js";
import { StudyPage } from "./page.js";

const root = document.querySelector(".study");
const page = new StudyPage(root, pageData("study"));

onActions(root, {
  demonstrate: () => page.demonstrate(),
  "next-mistake": () => page.openGameAt(page.nextMistake),
  resume: () => page.openGameAt(),
  retry: () => page.retry(),
  flip: () => page.flip(),
  "cancel-move": () => page.board.cancel(),
});
