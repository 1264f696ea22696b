// Questions to the server. Every failure becomes an Error whose message is fit to show.

import { readJson } from "../colours.js";
import { csrfToken } from "../csrf.js";

export async function ask(url, fields = {}) {
  const body = new URLSearchParams({ ...fields, csrfmiddlewaretoken: csrfToken() });
  const response = await fetch(url, { method: "POST", body }).catch(() => {
    throw new Error("The site cannot be reached. Check your connection, then try again.");
  });
  const answer = await response.text().then(readJson).catch(() => null);
  if (response.ok && answer) return answer;
  throw Object.assign(new Error(answer?.message ?? "Something went wrong. Reload the page."), { code: answer?.code });
}

export const timeZone = () => Intl.DateTimeFormat().resolvedOptions().timeZone;

export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
