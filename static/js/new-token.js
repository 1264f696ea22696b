// @ts-check
// Reload would otherwise send the form again, and replace the token that was just shown.

history.replaceState(null, "", location.href);
