"""Every change that we make to daphne, each with its reason.

They override daphne's internals, so pyproject.toml pins it. To raise the pin, run `./scripts/test --all`.
"""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from autobahn.exception import Disconnected
from daphne.http_protocol import WebRequest
from daphne.server import Server
from django.conf import settings

from games.workers import scheduler
from site_config import errors

SOCKET_MAX_BYTES = 64 * 1024
_IDLE_SECONDS = 75
_PING_SECONDS = 25
_SLICE = 25
_SLICE_SECONDS = 0.02
# A browser reads a refusal only once it has sent everything, so the rest is thrown away for a while.
_LINGER_SECONDS = 5


class CappedRequest(WebRequest):
    """Refuses a request that is too large as it arrives. daphne would first take all of it."""

    _received = 0
    _is_refused = False

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        # Twisted would parse each form as well, on the event loop.
        super().__init__(*args, parsePOSTFormSubmission=False, **kwargs)

    def gotLength(self, length: int | None) -> None:  # noqa: N802
        self._is_import = self.channel._path.startswith(b"/import/")
        self._limit = settings.DATA_UPLOAD_MAX_MEMORY_SIZE if self._is_import else settings.FORM_MAX_BYTES
        if length and length > self._limit:
            self._refuse()
        super().gotLength(0 if self._is_refused else length)

    def handleContentChunk(self, data: bytes) -> None:  # noqa: N802
        self._received += len(data)
        if self._received > self._limit and not self._is_refused:
            self._refuse()
        if not self._is_refused:
            super().handleContentChunk(data)

    def process(self) -> None:
        if self._is_refused:
            self.channel.loseConnection()
        else:
            super().process()

    def _refuse(self) -> None:
        self._is_refused = True
        response = errors.too_large(is_import=self._is_import)
        response["Content-Length"], response["Connection"] = len(response.content), "close"
        self.channel.transport.write(b"HTTP/1.1 413 Content Too Large\r\n" + response.serialize())
        asyncio.get_event_loop().call_later(_LINGER_SECONDS, self.channel.transport.abortConnection)


class SiteServer(Server):
    listen_failure = ""

    def __init__(self, *args: Any, **options: Any) -> None:
        sizes = {"websocket_max_message_size": SOCKET_MAX_BYTES, "websocket_max_frame_size": SOCKET_MAX_BYTES}
        super().__init__(*args, **options | sizes, ping_interval=_PING_SECONDS)
        self._unchecked: list[Any] = []

    def listen_success(self, port: Any) -> None:
        # daphne makes its factory inside run(), and this is the first hook after that.
        self.http_factory.timeOut = _IDLE_SECONDS
        self.http_factory.buildProtocol = partial(_with_capped_requests, self.http_factory.buildProtocol)
        super().listen_success(port)

    def listen_error(self, failure: Any) -> None:
        # daphne would only log it, and exit as if all were well.
        self.listen_failure = str(getattr(failure.value, "socketError", failure.value))
        self.stop()

    def application_checker(self) -> None:
        # The first tick starts the workers, so stranded games go on before anyone visits.
        scheduler.ensure_started()
        super().application_checker()

    async def handle_reply(self, protocol: Any, message: dict[str, Any]) -> None:
        # daphne raises for a socket that is closing, which would end the sender's socket too.
        with suppress(Disconnected):
            await super().handle_reply(protocol, message)

    def timeout_checker(self) -> None:
        """In slices: daphne pings every due socket in one go, which with thousands holds up all moves."""
        if not self._unchecked:
            self._unchecked = list(self.connections)
        for protocol in self._unchecked[-_SLICE:]:
            if details := self.connections.get(protocol):
                _spare_a_ping(protocol, details)
                protocol.check_timeouts()
        del self._unchecked[-_SLICE:]
        asyncio.get_event_loop().call_later(_SLICE_SECONDS if self._unchecked else 1, self.timeout_checker)

    def kill_all_applications(self) -> Any:
        scheduler.stop()
        # daphne raises KeyError here for a connection too new to have an application.
        for details in self.connections.values():
            if "application_instance" not in details:
                details["application_instance"] = asyncio.ensure_future(asyncio.sleep(0))
        return super().kill_all_applications()


def _spare_a_ping(protocol: Any, details: dict[str, Any]) -> None:
    """A socket that has spoken since the last check is alive."""
    if stats := getattr(protocol, "trafficStats", None):
        if stats.incomingWebSocketMessages != details.get("heard", 0):
            protocol.last_ping = time.time()
        details["heard"] = stats.incomingWebSocketMessages


def _with_capped_requests(build: Callable[[Any], Any], address: Any) -> Any:
    protocol = build(address)
    protocol.requestFactory = CappedRequest
    return protocol


def endpoint(host: str, port: int) -> str:
    interface = host.replace(":", r"\:")
    return f"tcp:port={port}:interface={interface}:backlog=1024"
