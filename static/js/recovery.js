// @ts-check
// Reloads a page whose scripts, style sheets or pieces did not arrive, and says so meanwhile.
// base.html has this inline, so that it cannot be lost itself. It therefore imports nothing, and needs no style sheet.

{
  const MOST_RELOADS = 5;
  const SLOW_MS = 5000;
  const STALLED_MS = 15_000;
  const LONGEST_PAUSE_MS = 4000;
  const IMPORT = /^import\b[^;"]*"(\.[^"]+)"/gm;
  const KEY = `reloads:${location.pathname}`;

  // The script's tag brings its words, as the catalogue may be among the files that failed.
  const { method, retrying = "", failed: gaveUp, reload, slow = "" } = document.currentScript?.dataset ?? {};
  const notice = document.createElement("p");
  notice.id = "recovery";
  notice.setAttribute("role", "alert");
  notice.style.cssText =
    "position:fixed;z-index:99;inset:auto 0 0;margin:0;padding:1rem;background:#b3261e;color:#fff;font:1rem/1.4 system-ui,sans-serif;text-align:center";

  /** @type {Set<string>} */
  const failed = new Set();
  // A reload would send a form again, or lose what has been typed into one.
  let mayReload = method === "GET";
  let [isLoaded, isRecovering] = [false, false];
  // The reloads since this page last loaded whole. If they cannot be counted, the visitor decides.
  let reloads = 0;
  try {
    reloads = Number(sessionStorage.getItem(KEY));
  } catch {
    mayReload = false;
  }

  /** @param {(string | Node)[]} words */
  const say = (...words) => {
    notice.replaceChildren(...words);
    (document.body ?? document.documentElement).append(notice);
  };

  /**
   * Whether the server answers for this file, and for all that it imports. After an upgrade the answer is 404.
   * @param {string} url
   * @param {Set<string>} asked
   * @returns {Promise<boolean>}
   */
  const isServed = async (url, asked) => {
    if (asked.has(url)) return true;
    asked.add(url);
    try {
      const answer = await fetch(url, { signal: AbortSignal.timeout(STALLED_MS) });
      if (!answer.ok) return answer.status === 404;
      const imports = [...(await answer.text()).matchAll(IMPORT)].map(([, path]) => new URL(path, answer.url).href);
      return (await Promise.all(imports.map((one) => isServed(one, asked)))).every(Boolean);
    } catch {
      return false;
    }
  };

  // It reloads only once that is likely to help, and never into the browser's own error page.
  const recover = async () => {
    if (isRecovering) return;
    isRecovering = true;
    for (let tries = reloads; mayReload && reloads < MOST_RELOADS; tries += 1) {
      say(retrying);
      await new Promise((wake) => setTimeout(wake, Math.min(LONGEST_PAUSE_MS, 1000 * 2 ** tries)));
      const asked = new Set();
      const answers = await Promise.all(["/ping", ...failed].map((url) => isServed(url, asked)));
      if (isLoaded && !failed.size) break;
      if (!mayReload || answers.includes(false)) continue;
      sessionStorage.setItem(KEY, String(reloads + 1));
      return location.reload();
    }
    isRecovering = false;
    if (isLoaded && !failed.size) return notice.remove();
    const button = Object.assign(document.createElement("button"), { textContent: reload, onclick: () => location.reload() });
    say(`${gaveUp} `, button);
  };

  addEventListener(
    "error",
    ({ target }) => {
      if (!(target instanceof Element && target.matches("script, link[rel=stylesheet], img[data-needed]"))) return;
      failed.add(target.getAttribute("src") ?? target.getAttribute("href") ?? "");
      recover();
    },
    { capture: true },
  );

  addEventListener("input", ({ target }) => {
    if (target instanceof Element && target.matches("[method=post] :is(textarea, input:not([type=radio], [type=checkbox]))")) mayReload = false;
  });

  // A request that hangs raises no error. Each reload is given longer, so that a slow line gets there in the end.
  const timers = [setTimeout(() => isRecovering || say(slow), SLOW_MS), setTimeout(recover, STALLED_MS * 2 ** reloads)];
  addEventListener("DOMContentLoaded", () => {
    isLoaded = true;
    timers.forEach(clearTimeout);
    if (!failed.size) notice.remove();
  });
  addEventListener("load", () => reloads && !failed.size && sessionStorage.removeItem(KEY));
}
