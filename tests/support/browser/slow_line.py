"""A relay on loopback, between a browser and the test's server, that holds back every reply."""

import socket
import socketserver
import threading
import time
from contextlib import contextmanager, suppress


@contextmanager
def slow_line(port, delay):
    """Gives the address to use in place of the server's."""

    class Relay(socketserver.BaseRequestHandler):
        def handle(self):
            with socket.create_connection(("127.0.0.1", port)) as server:
                threading.Thread(target=_copy, args=(server, self.request, delay), daemon=True).start()
                _copy(self.request, server, 0)

    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Relay) as relay:
        relay.daemon_threads = True
        threading.Thread(target=relay.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{relay.server_address[1]}"
        finally:
            relay.shutdown()


def _copy(source, target, delay):
    with suppress(OSError):
        while data := source.recv(1 << 20):
            time.sleep(delay)
            target.sendall(data)
    with suppress(OSError):
        target.shutdown(socket.SHUT_RDWR)
