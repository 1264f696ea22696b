// @ts-check
// Some boxes have a fixed size, so that no control moves. A translation that is too long for one is drawn smaller.

const BOXES = ".status .words, .status .offer p, .status .button, .button-row > .button, .summary strong, .continue-line .next-step, .header-hint > *";
const SCALES = [1, 0.94, 0.88, 0.82, 0.76];

/** @type {WeakMap<Element, string>} The text that each box was last fitted to. */
let fitted = new WeakMap();
let isDue = false;

const overflows = (/** @type {Element} */ box) => box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth;

function fitAll() {
  isDue = false;
  for (const box of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(BOXES))) {
    const text = `${box.clientWidth > 0} ${box.innerText}`;
    if (fitted.get(box) === text) continue;
    fitted.set(box, text);
    for (const scale of SCALES) {
      box.style.setProperty("zoom", String(scale));
      if (!overflows(box)) break;
    }
  }
}

function fitSoon() {
  if (!isDue) requestAnimationFrame(fitAll);
  isDue = true;
}

export function fitText() {
  new MutationObserver(fitSoon).observe(document.body, { subtree: true, childList: true, characterData: true, attributeFilter: ["hidden", "open"] });
  addEventListener("change", fitSoon);
  addEventListener("resize", () => {
    fitted = new WeakMap();
    fitSoon();
  });
  fitSoon();
}
