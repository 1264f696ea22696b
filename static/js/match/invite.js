// Copying and sharing an invitation.

import { onActions } from "../dom.js";
import { gettext } from "../i18n.js";
import { copy, share } from "../sharing/share.js";

export function setUpInvite(root) {
  const box = root.querySelector(".invite");
  if (!box) return;
  const field = box.querySelector("input");
  const { code } = box.dataset;
  const link = field.value;

  const text = gettext("Play checkers with me. The code is {code}.", { code });
  field.addEventListener("focus", () => field.select());
  onActions(box, {
    "copy-code": (button) => copy(code, button),
    "copy-link": (button) => copy(link, button),
    share: (button) => share({ url: link, text }, button),
  });
}
