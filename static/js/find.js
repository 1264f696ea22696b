// The page of a visitor who is looking for an opponent.

import { setText } from "./dom.js";
import { gettext } from "./i18n.js";
import { onVisitorState } from "./lobby/connection.js";
import { Socket } from "./socket.js";

const root = document.querySelector(".find");
const progress = root.querySelector("[role=status]");
const form = root.querySelector(".find-clocks");
let [isLooking, asked] = [false, null];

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
      location.replace(`/games/${message.game}/`);
    } else if (isLooking) {
      show();
      socket.send({ type: "sync" });
    } else if (message.code === "unavailable" || message.code === "too_fast") {
      setTimeout(() => socket.reconnect(), 2000);
    } else if (message.type === "error") {
      socket.close();
      setText(root.querySelector("h1"), gettext("The search has stopped"));
      setText(progress, message.message);
      // The same limit would refuse any other game.
      root.dataset.stopped = message.code;
    }
  },
});

function show() {
  if (isLooking) setText(progress, asked ? gettext("Opponent found: {name}. Waiting for them to answer…", { name: asked.who }) : progress.dataset.looking);
}

onVisitorState((state) => {
  asked = "slow" in root.dataset ? null : state?.search?.found;
  show();
});

// Whatever the form does to the search, this page's socket must not undo or report it.
addEventListener("submit", () => socket.close());

form.addEventListener("change", ({ target }) => {
  // A search needs a clock, so the last one stays ticked.
  if (!form.querySelector("[name=clock]:checked")) target.checked = true;
  form.querySelector("button").classList.add("primary");
});
