"""A bare daphne that sends each message back: the least that a socket's message can cost."""

import sys
from typing import Any

from daphne.server import Server


async def application(scope: Any, receive: Any, send: Any) -> None:
    while (event := await receive())["type"] != "websocket.disconnect":
        is_new = event["type"] == "websocket.connect"
        await send(
            {"type": "websocket.accept"} if is_new else {"type": "websocket.send", "text": event["text"]}
        )


if __name__ == "__main__":
    server: Server = Server(
        application,
        endpoints=[f"tcp:port={sys.argv[-1]}:interface=127.0.0.1"],
        ready_callable=lambda: print(f"The echo is at http://127.0.0.1:{server.listening_addresses[0][1]}/"),
    )
    server.run()
