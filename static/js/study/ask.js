// Questions to the server. Every failure becomes an Error whose message is fit to show.

import { csrfToken } from "../csrf.js";
import { gettext } from "../i18n.js";

// A browser finishes requests after their page has closed only up to 64 KB in all.
const KEEPALIVE_BYTES = 30_000;
// A connection that has died in silence must end in a message. A search may have to wait its turn.
const SEARCH_PATIENCE_MS = 90_000;
const PATIENCE_MS = 30_000;

export const ask = (url, fields = {}, patience = SEARCH_PATIENCE_MS) => answerTo(url, { method: "POST", body: bodyOf(fields) }, patience);

/** For work that the server is to store. The request goes on if the page is closed. */
export function send(url, fields) {
  const body = bodyOf(fields);
  return answerTo(url, { method: "POST", body, keepalive: String(body).length < KEEPALIVE_BYTES }, PATIENCE_MS);
}

export const lookUp = (url, fields) => answerTo(`${url}?${new URLSearchParams(fields)}`, {}, PATIENCE_MS);

const bodyOf = (fields) => new URLSearchParams({ ...fields, csrfmiddlewaretoken: csrfToken() });

async function answerTo(url, options, patience) {
  const unreachable = () => {
    throw new Error(gettext("The site cannot be reached. Check your connection, then try again."));
  };
  const response = await fetch(url, { ...options, signal: AbortSignal.timeout(patience) }).catch(unreachable);
  const text = await response.text().catch(unreachable);
  const answer = await Promise.resolve(text).then(JSON.parse).catch(() => null);
  if (response.ok && answer) return answer;
  const fault = response.status >= 500 ? gettext("The site has a fault just now. Try again in a moment.") : gettext("Something went wrong. Reload the page.");
  throw Object.assign(new Error(answer?.message ?? fault), { code: answer?.code, status: response.status });
}

export const timeZone = () => Intl.DateTimeFormat().resolvedOptions().timeZone;

export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
