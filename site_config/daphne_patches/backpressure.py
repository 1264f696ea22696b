"""Twisted tells a writer when the client is behind. daphne ignores that, and buffers without end."""

import asyncio
from typing import Any

# What the operating system buffers for one connection. Left alone, Linux would allow 4 MB.
SYSTEM_BUFFER_BYTES = 64 * 1024
CATCH_UP_SECONDS = 30


class Backpressure:
    """Whether a client is more than Twisted's 64 KB behind. One that does not catch up is dropped."""

    def __init__(self, transport: Any) -> None:
        self._transport = transport
        self._caught_up = asyncio.Event()
        self._dropping: asyncio.TimerHandle | None = None

    @property
    def is_behind(self) -> bool:
        return self._dropping is not None

    def start(self) -> None:
        if not self._dropping:
            self._caught_up.clear()
            loop = asyncio.get_event_loop()
            self._dropping = loop.call_later(CATCH_UP_SECONDS, self._transport.abortConnection)

    def stop(self) -> None:
        """The client has read everything, or has gone."""
        if self._dropping:
            self._dropping.cancel()
            self._dropping = None
            self._caught_up.set()

    async def wait(self) -> None:
        if self.is_behind:
            await self._caught_up.wait()
