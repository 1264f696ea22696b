// Questions to the server. Every failure becomes an Error whose message is fit to show.

import { readJson } from "../colours.js";
import { csrfToken } from "../csrf.js";

// A browser finishes requests after their page has closed only up to 64 KB in all.
const KEEPALIVE_BYTES = 30_000;

export function ask(url, fields = {}, { outlivesPage = false } = {}) {
  const body = new URLSearchParams({ ...fields, csrfmiddlewaretoken: csrfToken() });
  return answerTo(url, { method: "POST", body, keepalive: outlivesPage && String(body).length < KEEPALIVE_BYTES });
}

export const lookUp = (url, fields) => answerTo(`${url}?${new URLSearchParams(fields)}`);

async function answerTo(url, options) {
  const response = await fetch(url, options).catch(() => {
    throw new Error("The site cannot be reached. Check your connection, then try again.");
  });
  const answer = await response.text().then(readJson).catch(() => null);
  if (response.ok && answer) return answer;
  throw Object.assign(new Error(answer?.message ?? "Something went wrong. Reload the page."), { code: answer?.code });
}

export const timeZone = () => Intl.DateTimeFormat().resolvedOptions().timeZone;

export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
