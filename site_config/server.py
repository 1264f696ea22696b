"""daphne, with its rough edges taken off."""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import Any

from daphne.server import Server

from games.workers import background
from site_config.bodies import CappedRequest

SOCKET_MAX_BYTES = 64 * 1024
_IDLE_SECONDS = 75


class SiteServer(Server):
    listen_failure = ""

    def __init__(self, *args: Any, **options: Any) -> None:
        sizes = {"websocket_max_message_size": SOCKET_MAX_BYTES, "websocket_max_frame_size": SOCKET_MAX_BYTES}
        super().__init__(*args, **options | sizes)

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
        background.ensure_started()
        super().application_checker()

    def kill_all_applications(self) -> Any:
        background.stop()
        # daphne raises KeyError here for a connection too new to have an application.
        for details in self.connections.values():
            if "application_instance" not in details:
                details["application_instance"] = asyncio.ensure_future(asyncio.sleep(0))
        return super().kill_all_applications()


def _with_capped_requests(build: Callable[[Any], Any], address: Any) -> Any:
    protocol = build(address)
    protocol.requestFactory = CappedRequest
    return protocol


def endpoint(host: str, port: int) -> str:
    interface = host.replace(":", r"\:")
    return f"tcp:port={port}:interface={interface}:backlog=1024"
