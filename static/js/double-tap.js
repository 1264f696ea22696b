// @ts-check
// Drops the second half of a double tap, if the first has closed a dialog or a popover, or a form or link with `data-one-tap` has loaded the next page.
// base.html has this inline, since a module runs only after the page's buttons can be tapped. So it imports nothing.

{
  const WITHIN_MS = 600;
  const WITHIN_PIXELS = 30;

  /** @type {{at: number, x: number, y: number} | null} */
  let first = null;
  /** @type {{at: number, x: number, y: number, dialog: Element} | null} */
  let inDialog = null;
  // When the finger came down. A page that is still loading may hear of the tap much later.
  let pressedAt = Infinity;
  // A touch from before the first frame is drawn was not aimed at this page, wherever it lands.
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
    /** @param {typeof first} tap */
    const follows = (tap) => tap && Math.abs(at - tap.at) < WITHIN_MS && (at < shownAt || Math.hypot(x - tap.x, y - tap.y) < WITHIN_PIXELS);
    if (follows(first) || (follows(inDialog) && !inDialog?.dialog.matches("[open], :popover-open"))) {
      event.preventDefault();
      event.stopPropagation();
    } else if (target instanceof Element) {
      // A key's click has no place, and is never half of a double tap.
      const dialog = event.detail > 0 && target.closest("dialog, :popover-open");
      inDialog = dialog ? { at, x, y, dialog } : null;
      if (target.closest("[data-one-tap] :is(button, a.button), a[data-one-tap]")) withStorage(() => sessionStorage.setItem("tap", JSON.stringify({ at: Date.now(), x, y })));
    }
  };

  withStorage(() => (first = JSON.parse(sessionStorage.getItem("tap") ?? "null")));
  requestAnimationFrame(() => requestAnimationFrame(() => (shownAt = Date.now())));
  addEventListener("pointerdown", ({ timeStamp }) => (pressedAt = performance.timeOrigin + timeStamp), { capture: true });
  addEventListener("click", hear, { capture: true });
}
