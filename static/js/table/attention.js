// @ts-check

/**
 * For a slow game. The server mails nobody who has the game open, so a tab that is out of sight must not count.
 * @param {{close(): void, reconnect(): unknown}} socket
 */
export function closeWhileHidden(socket) {
  document.addEventListener("visibilitychange", () => (document.hidden ? socket.close() : socket.reconnect()));
  if (document.hidden) socket.close();
}
