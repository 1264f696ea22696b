"""The server: its start and stop, its periodic checks, and the limits that it puts on each connection."""

import asyncio
import socket
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from autobahn.exception import Disconnected
from daphne.server import Server

from games.workers import scheduler
from site_config import admission
from site_config.daphne_patches.backpressure import SYSTEM_BUFFER_BYTES
from site_config.daphne_patches.http import BoundedChannel
from site_config.daphne_patches.websocket import BoundedSocket

SOCKET_MAX_BYTES = 64 * 1024
_PING_SECONDS = 25
_ACCEPTS_A_ROUND = 2
_SLICE = 25
_SLICE_SECONDS = 0.02


class SiteServer(Server):
    listen_failure = ""

    def __init__(self, *args: Any, **options: Any) -> None:
        sizes = {"websocket_max_message_size": SOCKET_MAX_BYTES, "websocket_max_frame_size": SOCKET_MAX_BYTES}
        super().__init__(*args, **options | sizes, ping_interval=_PING_SECONDS)
        self._unchecked: list[Any] = []
        self.admission = admission.Admission(admission.capacity())

    def listen_success(self, port: Any) -> None:
        # daphne makes its factories inside run(), and this is the first hook after that.
        self.http_factory.protocol, self.ws_factory.protocol = BoundedChannel, BoundedSocket
        self.http_factory.buildProtocol = partial(self._build_channel, self.http_factory.buildProtocol)
        port.socket.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, SYSTEM_BUFFER_BYTES)
        port.doRead = partial(_accept_a_few, port, port.doRead)
        super().listen_success(port)

    def _build_channel(self, build: Callable[[Any], Any], address: Any) -> Any:
        return build(address) if self.admission.can_answer(address.host) else None

    def protocol_disconnected(self, protocol: Any) -> None:
        self.admission.finish_upload(protocol)
        super().protocol_disconnected(protocol)

    def listen_error(self, failure: Any) -> None:
        # daphne would only log it, and exit as if all were well.
        self.listen_failure = str(getattr(failure.value, "socketError", failure.value))
        self.stop()

    def application_checker(self) -> None:
        # The first tick starts the workers, so stranded games go on before anyone visits.
        scheduler.ensure_started()
        super().application_checker()

    async def handle_reply(self, protocol: Any, message: dict[str, Any]) -> None:
        if message["type"] == "http.response.body" and (channel := getattr(protocol, "channel", None)):
            await channel.backpressure.wait()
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


def _accept_a_few(port: Any, accept: Callable[[], Any]) -> Any:
    """Twisted would take a whole crowd in one round of the event loop, and every move would wait for it."""
    port.numberAccepts = _ACCEPTS_A_ROUND
    return accept()
