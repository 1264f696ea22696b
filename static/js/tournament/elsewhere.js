// @ts-check
// For a tournament's other pages, such as the crosstable.

import { callToBoard } from "./call.js";
import { follow } from "./follow.js";

const script = /** @type {HTMLElement} */ (document.querySelector("script[data-tournament]"));
follow(script.dataset.tournament, "brief", { onState: ({ game }) => callToBoard(game) });
