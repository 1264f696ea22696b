import { chooseRuleset } from "../board/ruleset.js";
import { pageData } from "../dom.js";
import { definePage, pageSignal } from "../navigation.js";
import { startGamesInPlace, unreachableStatus } from "../start-game.js";
import { setUpActions } from "./actions.js";
import { firstState } from "./connection.js";
import { setUpInvite } from "./invite.js";
import { MatchPage } from "./page.js";
import { setUpReporting } from "./reporting.js";

// The front page loads this ahead, and one document may show many games. So no module reads the page as it loads.
definePage(".match", async (root, arrival) => {
  const signal = pageSignal();
  const state = await firstState(root, pageData("state"));
  if (!state || signal.aborted) return;
  chooseRuleset(state.ruleset);
  const page = new MatchPage(root, state);
  signal.addEventListener("abort", () => page.destroy());
  setUpInvite(root);
  setUpActions(root, page);
  setUpReporting(root);
  startGamesInPlace(root, (refusals) => page.showRefusal(refusals === "unreachable" ? unreachableStatus() : { detail: refusals.join(" ") }));
  if (arrival) page.arrive(arrival);
});
