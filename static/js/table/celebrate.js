// @ts-check
// A moment of delight: a burst of small pieces from the middle of an element.

const COUNT = 28;
const COLOURS = ["#d8372b", "#f2c14e", "#fff6e0", "#5fa877"];

const between = (/** @type {number} */ low, /** @type {number} */ high) => low + Math.random() * (high - low);

/** @param {Element} element */
export function celebrate(element) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const { left, top, width, height } = element.getBoundingClientRect();
  const layer = document.createElement("div");
  Object.assign(layer.style, { position: "fixed", inset: 0, zIndex: 100, overflow: "hidden", pointerEvents: "none" });
  document.body.append(layer);
  const flights = Array.from({ length: COUNT }, (_, index) => {
    const piece = layer.appendChild(document.createElement("div"));
    const size = `${between(8, 15)}px`;
    Object.assign(piece.style, { position: "absolute", left: `${left + width / 2}px`, top: `${top + height / 3}px`, width: size, height: size });
    Object.assign(piece.style, { borderRadius: "50%", background: COLOURS[index % COLOURS.length], boxShadow: "inset 0 -2px #0003", opacity: 0 });
    const [across, up] = [between(-0.6, 0.6) * width, between(0.15, 0.45) * width];
    const frames = [
      { transform: "scale(0.3)", opacity: 1, easing: "cubic-bezier(0.1, 0.7, 0.4, 1)" },
      { transform: `translate(${0.7 * across}px, ${-up}px) rotate3d(1, 1, 0, 300deg)`, opacity: 1, offset: 0.35, easing: "ease-in" },
      { transform: `translate(${across}px, ${0.5 * width}px) rotate3d(1, 1, 0, 900deg)`, opacity: 0 },
    ];
    return piece.animate(frames, { duration: between(1100, 1600), delay: between(0, 120) }).finished;
  });
  Promise.allSettled(flights).then(() => layer.remove());
}
