// @ts-check
// A form or a link with `data-one-tap` may load the next page between the two halves of a double tap. The second half is dropped.
// base.html has this inline, since a module runs only after the page's buttons can be tapped. So it imports nothing.

{
  const WITHIN_MS = 600;
  const WITHIN_PIXELS = 30;

  /** @type {{at: number, x: number, y: number} | null} */
  let first = null;
  // When the finger came down. A page that is still loading may hear of the tap much later.
  let pressedAt = Infinity;
  // A touch from before the first frame was not aimed at this page, and a phone may even misplace it.
  let shownAt = Infinity;

  /** @param {() => void} use Browsers may refuse storage altogether, and there is then no guard. */
  const withStorage = (use) => {
    try {
      use();
    } catch {
      first = null;
    }
  };

  /** @param {MouseEvent} event */
  const hear = (event) => {
    const { clientX: x, clientY: y, target } = event;
    const at = Math.min(pressedAt, Date.now());
    pressedAt = Infinity;
    if (first && Math.abs(at - first.at) < WITHIN_MS && (at < shownAt || Math.hypot(x - first.x, y - first.y) < WITHIN_PIXELS)) {
      event.preventDefault();
      event.stopPropagation();
    } else if (target instanceof Element && target.closest("[data-one-tap] :is(button, a.button), a[data-one-tap]")) {
      withStorage(() => sessionStorage.setItem("tap", JSON.stringify({ at: Date.now(), x, y })));
    }
  };

  withStorage(() => (first = JSON.parse(sessionStorage.getItem("tap") ?? "null")));
  requestAnimationFrame(() => (shownAt = Date.now()));
  addEventListener("pointerdown", ({ timeStamp }) => (pressedAt = performance.timeOrigin + timeStamp), { capture: true });
  addEventListener("click", hear, { capture: true });
}
