// @ts-check
// The set-up panel's form, for the scripts that make choices in it on the player's behalf.

export const form = /** @type {HTMLFormElement} */ (document.querySelector(".setup"));

let isTouched = false;
for (const type of ["pointerdown", "keydown"]) form.closest(".stage")?.addEventListener(type, () => (isTouched = true));

/** Whether the player has begun to use the board or the panel. Nothing may then change under their finger. */
export const isInUse = () => isTouched || !form.isConnected || Boolean(form.ariaBusy);

/** @param {Record<string, string>} choices Radio buttons' values by their names. Each is chosen as if by the player. */
export function pick(choices) {
  for (const [name, value] of Object.entries(choices)) {
    const radio = /** @type {HTMLInputElement | null} */ (form.querySelector(`[name="${name}"][value="${value}"]`));
    if (!radio) continue;
    radio.checked = true;
    radio.dispatchEvent(new Event("input", { bubbles: true }));
  }
}
