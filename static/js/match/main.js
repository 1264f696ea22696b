import { chooseRuleset, sideName } from "../board/ruleset.js";
import { onActions, pageData } from "../dom.js";
import { focusStatus, settle } from "../table/buttons.js";
import { setUpInvite } from "./invite.js";
import { MatchPage } from "./page.js";

const root = document.querySelector(".match");
const state = pageData("state");
chooseRuleset(state.ruleset);
const page = new MatchPage(root, state);
const send = (type, action) => () => page.send({ type, action });
const resignDialog = root.querySelector("dialog");

setUpInvite(root);
onActions(root, {
  hint: send("hint"),
  undo: () => {
    // There is no redo, so a double tap must count once.
    settle(root.querySelector("[data-action=undo]"));
    if (page.coach.warning) page.answerCoach(false);
    else page.send({ type: "undo" });
  },
  "undo-ending": send("undo_ending"),
  abort: send("abort"),
  rematch: send("rematch"),
  "accept-rematch": send("rematch"),
  "decline-rematch": send("rematch", "decline"),
  "withdraw-rematch": send("rematch", "decline"),
  play_on: send("play_on"),
  "withdraw-play_on": send("play_on", "decline"),
  "accept-play_on": send("play_on"),
  "decline-play_on": send("play_on", "decline"),
  "offer-draw": send("draw", "offer"),
  "accept-draw": send("draw", "accept"),
  "decline-draw": send("draw", "decline"),
  takeback: send("takeback", "offer"),
  "accept-takeback": send("takeback", "accept"),
  "decline-takeback": send("takeback", "decline"),
  "claim-win": () => page.send({ type: "claim", result: "win" }),
  "claim-draw": () => page.send({ type: "claim", result: "draw" }),
  "abort-game": send("abort"),
  "confirm-resign": () => {
    resignDialog.close();
    focusStatus();
    page.send({ type: "resign" });
  },
  resign: () => {
    resignDialog.querySelector("[data-resigner]").textContent = sideName(page.model.ownSide ?? page.model.turn);
    resignDialog.querySelector(".costs-rating").hidden = !page.model.state.rated;
    resignDialog.querySelectorAll("button").forEach(settle);
    resignDialog.showModal();
  },
  "see-why": () => page.coach.seeWhy(),
  "try-again": () => page.answerCoach(false),
  "play-it": () => page.answerCoach(true),
  "confirm-move": () => page.answerConfirmation(true),
  "change-move": () => page.answerConfirmation(false),
  flip: () => page.flip(),
  resume: () => page.browse(page.model.turns.length),
  "cancel-move": () => page.board.cancel(),
});
