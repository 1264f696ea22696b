// Questions to the server. Every failure becomes an Error whose message is fit to show.

export async function ask(url, fields = {}) {
  const token = document.querySelector("[name=csrfmiddlewaretoken]").value;
  const body = new URLSearchParams({ ...fields, csrfmiddlewaretoken: token });
  const response = await fetch(url, { method: "POST", body }).catch(() => {
    throw new Error("The site cannot be reached. Check your connection, then try again.");
  });
  const answer = await response.json().catch(() => null);
  if (response.ok && answer) return answer;
  throw Object.assign(new Error(answer?.message ?? "Something went wrong. Reload the page."), { code: answer?.code });
}

export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
