// Lets the reader step through a diagram. Its frames are all in the page already.

import { onActions, setAvailable } from "./dom.js";

for (const stepper of document.querySelectorAll(".stepper")) {
  const frames = [...stepper.closest("figure").querySelectorAll(".frame")];
  const [back, words, forward] = stepper.children;
  let shown = 0;

  function show(index) {
    shown = index;
    frames.forEach((frame, number) => frame.setAttribute("display", number === shown ? "inline" : "none"));
    words.textContent = frames[shown].dataset.words;
    setAvailable(back, shown > 0);
    setAvailable(forward, shown < frames.length - 1);
  }

  onActions(stepper, { back: () => show(shown - 1), forward: () => show(shown + 1) });
  setAvailable(back, false);
}
