// @ts-check
// The worker's script. The page imports it too, only to learn its hashed address, so it loads the search late.

export const address = import.meta.url;

if ("WorkerGlobalScope" in globalThis) {
  addEventListener("message", async ({ data: { question, details }, ports: [port] }) => {
    try {
      /** @type {Record<string, Function>} */
      const answers = await import("./answers.js");
      port.postMessage({ answer: await answers[question](...details) });
    } catch (error) {
      port.postMessage({ error: String(error) });
    }
  });
}
