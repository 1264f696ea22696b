// @ts-check
// What the buttons of a game's page do.

import { sideName } from "../board/ruleset.js";
import { onActions, setText } from "../dom.js";
import { gettext } from "../i18n.js";
import { share } from "../sharing/share.js";
import { focusStatus, settle } from "../table/buttons.js";

/**
 * @param {HTMLElement} root
 * @param {import("./page.js").MatchPage} page
 */
export function setUpActions(root, page) {
  const find = (/** @type {string} */ selector) => /** @type {HTMLElement} */ (root.querySelector(selector));
  /** @type {(type: string, action?: string) => () => void} */
  const send = (type, action) => () => page.send({ type, action });
  const resignDialog = /** @type {HTMLDialogElement} */ (find(".resign-dialog"));

  onActions(root, {
    hint: send("hint"),
    undo: () => {
      // There is no redo, so a double tap must count once.
      settle(find("[data-action=undo]"));
      if (page.coach.warning) page.answerCoach(false);
      else page.send({ type: "undo" });
    },
    "undo-ending": send("undo_ending"),
    abort: send("abort"),
    rematch: send("rematch"),
    "accept-rematch": send("rematch"),
    "decline-rematch": send("rematch", "decline"),
    "withdraw-rematch": send("rematch", "decline"),
    "share-game": (/** @type {HTMLElement} */ button) => share({ url: location.pathname }, button),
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
    "give-time": () => {
      settle(find("[data-action=give-time]"));
      page.send({ type: "give_time" });
    },
    "claim-win": () => page.send({ type: "claim", result: "win" }),
    "claim-draw": () => page.send({ type: "claim", result: "draw" }),
    "abort-game": send("abort"),
    "confirm-resign": () => {
      resignDialog.close();
      focusStatus();
      page.send({ type: "resign" });
    },
    resign: () => {
      setText(find("#resign-heading"), gettext("Resign as {side}?", { side: sideName(page.model.ownSide ?? page.model.turn) }));
      find(".costs-rating").hidden = !page.model.state.rated;
      resignDialog.querySelectorAll("button").forEach(settle);
      resignDialog.showModal();
    },
    "see-why": () => page.coach.seeWhy(),
    "try-again": () => page.answerCoach(false),
    "play-it": () => page.answerCoach(true),
    "confirm-move": () => page.answerConfirmation(true),
    "change-move": () => page.answerConfirmation(false),
    flip: () => page.flip(),
    resume: () => page.resume(),
    "cancel-move": () => page.board.cancel(),
  });
}
