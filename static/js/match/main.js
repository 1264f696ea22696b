import { onActions, pageData } from "../dom.js";
import { recall, remember } from "../storage.js";
import { sideName } from "../table/words.js";
import { setUpInvite } from "./invite.js";
import { MatchPage } from "./page.js";

const root = document.querySelector(".match");
const page = new MatchPage(root, pageData("state"));
const send = (type, action) => () => page.socket.send({ type, action });
const resignDialog = root.querySelector("dialog");

setUpInvite(root);
onActions(root, {
  hint: send("hint"),
  undo: send("undo"),
  abort: send("abort"),
  rematch: send("rematch"),
  "accept-rematch": send("rematch"),
  "decline-rematch": send("rematch", "decline"),
  "offer-draw": send("draw", "offer"),
  "accept-draw": send("draw", "accept"),
  "decline-draw": send("draw", "decline"),
  takeback: send("takeback", "offer"),
  "accept-takeback": send("takeback", "accept"),
  "decline-takeback": send("takeback", "decline"),
  "claim-win": () => page.socket.send({ type: "claim", result: "win" }),
  "claim-draw": () => page.socket.send({ type: "claim", result: "draw" }),
  "abort-game": send("abort"),
  "confirm-resign": send("resign"),
  resign: () => {
    resignDialog.querySelector("[data-resigner]").textContent = sideName(page.model.ownSide ?? page.model.turn);
    resignDialog.showModal();
  },
  flip: () => page.flip(),
  resume: () => page.browse(page.model.turns.length),
  "cancel-move": () => page.board.cancel(),
});

// A move made on the front page's board opens the game that it started.
const firstMove = recall("first-move", null, "sessionStorage");
remember("first-move", null, "sessionStorage");
if (page.model.canMove && !page.model.state.ply && page.model.state.legal.includes(firstMove)) page.play(firstMove);
