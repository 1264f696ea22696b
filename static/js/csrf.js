// @ts-check

/** Signing in replaces the token in every tab, so the cookie's is newer than the one in the page. */
export function csrfToken() {
  return document.cookie.match(/(?:^|; )csrftoken=(\w+)/)?.[1] ?? "";
}
