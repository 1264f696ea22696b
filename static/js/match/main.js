import { chooseRuleset } from "../board/ruleset.js";
import { pageData } from "../dom.js";
import { definePage, pageSignal } from "../navigation.js";
import { startGamesInPlace, unreachableStatus } from "../start-game.js";
import { setUpActions } from "./actions.js";
import { setUpInvite } from "./invite.js";
import { MatchPage } from "./page.js";

// The front page loads this ahead, and one document may show many games. So no module reads the page as it loads.
definePage(".match", async (root, arrival) => {
  const state = pageData("state");
  chooseRuleset(state.ruleset);
  const page = new MatchPage(root, state);
  pageSignal().addEventListener("abort", () => page.destroy());
  setUpInvite(root);
  setUpActions(root, page);
  startGamesInPlace(root, (refusals) => page.showRefusal(refusals === "unreachable" ? unreachableStatus() : { detail: refusals.join(" ") }));
  if (arrival) page.arrive(arrival);
});
