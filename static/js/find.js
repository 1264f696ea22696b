// The page of a visitor who is looking for an opponent.

import { setText } from "./dom.js";
import { gettext, localised } from "./i18n.js";
import { onVisitorState } from "./lobby/connection.js";
import { Socket } from "./socket.js";

const root = document.querySelector(".find");
const progress = root.querySelector("[role=status]");
const form = root.querySelector(".find-clocks");
const heading = root.querySelector("h1");
const usualHeading = heading.textContent;
let [isLooking, asked, wasRefused] = [false, null, false];

const socket = new Socket(`/ws/find/?${root.dataset.query}`, {
  reportsSignOut: true,
  onOffline() {
    isLooking = false;
    setText(progress, gettext("Offline. Reconnecting…"));
  },
  onMessage(message) {
    isLooking = message.type === "looking";
    if (message.type === "paired") {
      socket.close();
      // Back from the game must not start another search.
      location.replace(localised(`/games/${message.game}/`));
    } else if (isLooking) {
      show();
      socket.send({ type: "sync" });
    } else if (message.code === "unavailable" || message.code === "too_fast") {
      setTimeout(() => socket.reconnect(), 2000);
    } else if (message.type === "error") {
      socket.close();
      setText(heading, gettext("The search has stopped"));
      setText(progress, message.message);
      // The same limit would refuse any other game.
      root.dataset.stopped = message.code;
    }
  },
});

function show() {
  if (!isLooking) return;
  setText(heading, asked ? gettext("Opponent found") : usualHeading);
  if (asked) setText(progress, gettext("{name} has up to 20 seconds to answer. The game starts as soon as they do.", { name: asked.who }));
  else setText(progress, wasRefused ? gettext("They could not play after all. The search goes on, here or while you play or read.") : progress.dataset.looking);
}

onVisitorState((state) => {
  if (!state?.search || "slow" in root.dataset) return;
  wasRefused ||= Boolean(asked && !state.search.found);
  asked = state.search.found;
  show();
});

// Whatever the form does to the search, this page's socket must not undo or report it.
addEventListener("submit", () => socket.close());

form.addEventListener("change", ({ target }) => {
  // A search needs a clock, so the last one stays ticked.
  if (!form.querySelector("[name=clock]:checked")) target.checked = true;
  form.querySelector("button").classList.add("primary");
});
