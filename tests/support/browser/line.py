"""A relay on loopback, between a browser and the test's server, that can fail as a real line does.

Playwright's `set_offline` may spare a service worker's requests and an open socket. This spares nothing.
"""

import socket
import socketserver
import threading
import time
from contextlib import suppress
from typing import Self

_BAD_GATEWAY = b"HTTP/1.1 502 Bad Gateway\r\nContent-Length: 11\r\nConnection: close\r\n\r\nBad Gateway"


class Line(socketserver.ThreadingTCPServer):
    """Use `url` in place of the server's. Change `port` to lead it to another server."""

    daemon_threads = True
    request_queue_size = 64

    def __init__(self, port: int, delay: float = 0) -> None:
        """`delay` holds back each piece of a reply for so many seconds."""
        super().__init__(("127.0.0.1", 0), _Relay)
        self.port, self.delay, self.state, self.open = port, delay, "up", set()
        # If set, a connection breaks once it has carried more.
        self.most_bytes = None
        self.url = f"http://127.0.0.1:{self.server_address[1]}"

    def __enter__(self) -> Self:
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()
        return self

    def __exit__(self, *error):
        self.cut()
        self.shutdown()
        self.server_close()

    def cut(self):
        """Open connections are closed, and new ones too."""
        self._change("cut")

    def hang(self):
        """Connections stay open, and nothing arrives."""
        self.state = "hanging"

    def bad_gateway(self):
        """Answers as a proxy whose site is down."""
        self._change("bad gateway")

    def restore(self):
        self._change("up")

    def _change(self, state):
        self.state = state
        for connection in self.open.copy():
            with suppress(OSError):
                connection.shutdown(socket.SHUT_RDWR)


class _Relay(socketserver.BaseRequestHandler):
    def handle(self):
        line = self.server
        line.open.add(self.request)
        with suppress(OSError):
            if line.state == "bad gateway":
                self.request.recv(1 << 20)
                self.request.sendall(_BAD_GATEWAY)
            elif line.state != "cut":
                with socket.create_connection(("127.0.0.1", line.port)) as site:
                    threading.Thread(target=self._copy, args=(site, self.request), daemon=True).start()
                    self._copy(self.request, site)
        line.open.discard(self.request)

    def _copy(self, source, target):
        carried = 0
        with suppress(OSError):
            while data := source.recv(1 << 20):
                carried += len(data)
                if carried > (self.server.most_bytes or carried):
                    break
                if target is self.request:
                    time.sleep(self.server.delay)
                if self.server.state == "up":
                    target.sendall(data)
        with suppress(OSError):
            target.shutdown(socket.SHUT_RDWR)
