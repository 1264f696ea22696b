"""Clients that do what a browser would not: stop reading, stop sending, or come from another address."""

import socket
from contextlib import suppress


def connect(port: int, source: str = "127.0.0.1") -> socket.socket:
    """With the smallest buffer, so that what it does not read soon backs up into the server."""
    connection = socket.socket()
    connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    connection.settimeout(60)
    connection.bind((source, 0))
    connection.connect(("127.0.0.1", port))
    return connection


def head(method: str, path: str, *headers: str) -> bytes:
    return "\r\n".join([f"{method} {path} HTTP/1.1", "Host: 127.0.0.1", *headers, "", ""]).encode("latin-1")


def request(port: int, method: str, path: str, *headers: str, source: str = "127.0.0.1") -> socket.socket:
    """Sends only the head."""
    connection = connect(port, source)
    connection.sendall(head(method, path, *headers))
    return connection


def watcher(port: int, match_id: str) -> socket.socket:
    """A game's socket, of which nothing has been read."""
    upgrade = ["Upgrade: websocket", "Connection: Upgrade", "Origin: http://127.0.0.1"]
    version = ["Sec-WebSocket-Version: 13", "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA=="]
    return request(port, "GET", f"/ws/games/{match_id}/", *upgrade, *version)


def read_until(connection: socket.socket, end: bytes | None = None) -> bytes:
    """Or until the server closes the connection."""
    received = b""
    with suppress(ConnectionError):
        while (end is None or end not in received) and (piece := connection.recv(65536)):
            received += piece
    return received


def status(connection: socket.socket) -> int:
    """0 if the server closed the connection without an answer."""
    return int(read_until(connection, b"\r\n")[9:12] or 0)


def is_open(connection: socket.socket) -> bool:
    """Reads nothing. Linux only."""
    return connection.getsockopt(socket.IPPROTO_TCP, socket.TCP_INFO, 1) == b"\x01"
