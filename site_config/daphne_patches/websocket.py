"""A socket whose unsent and unhandled messages are both bounded."""

import asyncio
from typing import Any

from daphne.ws_protocol import WebSocketProtocol

from site_config.daphne_patches.backpressure import Backpressure

# Held for a reader who is behind, besides the latest state.
MOST_HELD_MESSAGES = 100
# Received, and not yet handled. Beyond this, the sender has to wait.
MOST_QUEUED_MESSAGES = 10
_RECHECK_SECONDS = 0.05


class BoundedSocket(WebSocketProtocol):
    _is_rechecking = False

    def connectionMade(self) -> None:  # noqa: N802
        super().connectionMade()
        self._backpressure = Backpressure(self.transport)
        self._held: list[dict[str, Any]] = []
        # daphne leaves the HTTP channel in this role.
        self.transport.unregisterProducer()
        self.transport.registerProducer(self, True)

    def connectionLost(self, reason: Any) -> None:  # noqa: N802
        self.factory.server_class.admission.disconnect(self.transport)
        super().connectionLost(reason)

    def handle_reply(self, message: dict[str, Any]) -> None:
        if not self._backpressure.is_behind:
            super().handle_reply(message)
            return
        if message.get("is_state"):
            self._held = [held for held in self._held if not held.get("is_state")]
        self._held.append(message)
        if len(self._held) > MOST_HELD_MESSAGES:
            self._held.clear()
            self.transport.abortConnection()

    def onMessage(self, payload: bytes, is_binary: bool) -> None:  # noqa: N802
        super().onMessage(payload, is_binary)
        if self.application_queue.qsize() > MOST_QUEUED_MESSAGES and not self._is_rechecking:
            self._read_if_there_is_room()

    def pauseProducing(self) -> None:  # noqa: N802
        self._backpressure.start()
        self.transport.pauseProducing()  # Or each of its pings would add a pong.

    def resumeProducing(self) -> None:  # noqa: N802
        self._backpressure.stop()
        if self.transport.disconnecting:
            self.transport.unregisterProducer()  # Twisted closes only after this.
        held, self._held = self._held, []
        for message in held:
            if self.state == self.STATE_OPEN:
                self.handle_reply(message)
        if not self._is_rechecking:
            self._read_if_there_is_room()

    def stopProducing(self) -> None:  # noqa: N802
        self._backpressure.stop()

    def _read_if_there_is_room(self) -> None:
        is_backlogged = self.application_queue.qsize() > MOST_QUEUED_MESSAGES
        # Once closing, messages are ignored, and the client's own close has to be read.
        self._is_rechecking = is_backlogged and self.state == self.STATE_OPEN
        if self._is_rechecking:
            self.transport.pauseProducing()
            asyncio.get_event_loop().call_later(_RECHECK_SECONDS, self._read_if_there_is_room)
        elif not self._backpressure.is_behind:
            self.transport.resumeProducing()
