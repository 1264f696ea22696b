// Copying and sharing an invitation.

import { copyText, onActions } from "../dom.js";
import { gettext } from "../i18n.js";
import { announce } from "../table/announcer.js";

export function setUpInvite(root) {
  const box = root.querySelector(".invite");
  if (!box) return;
  const field = box.querySelector("input");
  const { code } = box.dataset;
  const link = field.value;

  async function copy(button, text) {
    const copied = await copyText(button, text);
    button.dataset.label ??= button.textContent;
    button.textContent = copied ? gettext("Copied") : gettext("Copy it below");
    button.focus();
    announce(button.textContent);
    setTimeout(() => (button.textContent = button.dataset.label), 1500);
  }

  const text = gettext("Play checkers with me. The code is {code}.", { code });
  field.addEventListener("focus", () => field.select());
  onActions(box, {
    "copy-code": (button) => copy(button, code),
    "copy-link": (button) => copy(button, link),
    // Closing the share sheet rejects the promise. Without one, copy the whole message.
    share: (button) => (navigator.share ? navigator.share({ text, url: link }).catch(() => {}) : copy(button, `${text} ${link}`)),
  });
}
