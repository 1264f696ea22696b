"""daphne, with its rough edges taken off."""

import asyncio
from typing import Any

from daphne.server import Server

from games.workers import background


class SiteServer(Server):
    listen_failure = ""

    def listen_error(self, failure: Any) -> None:
        # daphne would only log it, and exit as if all were well.
        self.listen_failure = str(getattr(failure.value, "socketError", failure.value))
        self.stop()

    def application_checker(self) -> None:
        # The first tick starts the workers, so stranded games go on before anyone visits.
        background.ensure_started()
        super().application_checker()

    def kill_all_applications(self) -> Any:
        # daphne raises KeyError here for a connection too new to have an application.
        for details in self.connections.values():
            if "application_instance" not in details:
                details["application_instance"] = asyncio.ensure_future(asyncio.sleep(0))
        return super().kill_all_applications()


def endpoint(host: str, port: int) -> str:
    interface = host.replace(":", r"\:")
    return f"tcp:port={port}:interface={interface}:backlog=1024"
