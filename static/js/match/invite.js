// Copying and sharing an invitation.

import { onActions } from "../dom.js";
import { announce } from "../table/announcer.js";

export function setUpInvite(root) {
  const box = root.querySelector(".invite");
  if (!box) return;
  const field = box.querySelector("input");
  const { code } = box.dataset;
  const link = field.value;

  // Browsers withhold navigator.clipboard over plain HTTP, which is how a home network serves.
  function copyBySelection(text) {
    field.value = text;
    field.select();
    const copied = document.execCommand("copy");
    field.value = link;
    return copied;
  }

  async function copy(button, text) {
    const copied = (await navigator.clipboard?.writeText(text).then(() => true, () => false)) || copyBySelection(text);
    button.dataset.label ??= button.textContent;
    button.textContent = copied ? "Copied" : "Copy it below";
    button.focus();
    announce(button.textContent);
    setTimeout(() => (button.textContent = button.dataset.label), 1500);
  }

  const text = `Play checkers with me. The code is ${code}.`;
  field.addEventListener("focus", () => field.select());
  onActions(box, {
    "copy-code": (button) => copy(button, code),
    "copy-link": (button) => copy(button, link),
    // Closing the share sheet rejects the promise. Without one, copy the whole message.
    share: (button) => (navigator.share ? navigator.share({ text, url: link }).catch(() => {}) : copy(button, `${text} ${link}`)),
  });
}
