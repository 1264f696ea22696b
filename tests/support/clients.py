"""Visitors who use a real server over HTTP and WebSockets, as browsers do."""

import asyncio
import json
from collections.abc import Iterable, Sequence
from http.client import HTTPException, HTTPMessage
from http.cookiejar import CookieJar
from io import BytesIO
from typing import Any
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, HTTPRedirectHandler, ProxyHandler, Request, build_opener
from urllib.response import addinfourl

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import WebSocketException
from websockets.typing import Origin

from tests.support.servers import Server

Message = dict[str, Any]

# What a request or a socket raises when its server has gone.
DROPPED = (OSError, WebSocketException, HTTPException, RuntimeError)
_TIMEOUT = 180
_FORM = "application/x-www-form-urlencoded"


class _Stay(HTTPRedirectHandler):
    def http_error_302(self, req: Any, fp: Any, code: int, msg: str, headers: Any) -> Any:
        return fp


class Visitor:
    def __init__(self, url: str) -> None:
        self.url = url
        self._cookies = CookieJar()
        self._opener = build_opener(ProxyHandler({}), HTTPCookieProcessor(self._cookies), _Stay())

    @property
    def cookies(self) -> dict[str, str]:
        return {cookie.name: cookie.value or "" for cookie in self._cookies}

    @property
    def session_key(self) -> str | None:
        return next((key for name, key in self.cookies.items() if name.startswith("sessionid")), None)

    def resume(self, session_key: str, cookie: str = "sessionid") -> None:
        """Become the browser that held this session."""
        headers = HTTPMessage()
        headers["Set-Cookie"] = f"{cookie}={session_key}; Path=/"
        response: Any = addinfourl(BytesIO(), headers, self.url)
        self._cookies.extract_cookies(response, Request(self.url))

    def get(self, path: str) -> str:
        with self._opener.open(self.url + path, timeout=_TIMEOUT) as response:
            return str(response.read().decode())

    def post(self, path: str, **form: str) -> str:
        """Returns the last part of the address that it redirects to: for a game, its id."""
        return self._send(path, urlencode(form).encode())[0]

    def ask(self, path: str, **form: str) -> str:
        """A POST that is answered with text, as a script's is."""
        return self._send(path, urlencode(form).encode())[1]

    def import_file(self, data: bytes) -> str:
        """Returns the collection's id."""
        head = b'--part\r\nContent-Disposition: form-data; name="file"; filename="games.pdn"\r\n\r\n'
        body = head + data + b"\r\n--part--\r\n"
        return self._send("/import/", body, "multipart/form-data; boundary=part")[0]

    def _send(self, path: str, data: bytes, content_type: str = _FORM) -> tuple[str, str]:
        if "csrftoken" not in self.cookies:
            self._opener.open(f"{self.url}/join/", timeout=_TIMEOUT).close()
        headers = {"Origin": self.url, "Content-Type": content_type, "X-CSRFToken": self.cookies["csrftoken"]}
        with self._opener.open(Request(self.url + path, data, headers), timeout=_TIMEOUT) as response:
            location = str(response.headers["Location"] or "")
            return location.rstrip("/").rsplit("/", 1)[-1], response.read().decode()

    async def create(self, **form: str) -> str:
        return await asyncio.to_thread(self.post, "/games/new/", **form)

    async def open(self, match_id: str, url: str = "") -> "Socket":
        socket = await self.connect(f"/ws/games/{match_id}/", url)
        await socket.until(type="state")
        return socket

    async def connect(self, path: str, url: str = "") -> "Socket":
        """`url` names another server of the same site."""
        url = url or self.url
        cookie = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        address = url.replace("http", "ws", 1) + path
        options: dict[str, Any] = {
            "proxy": None,
            "ping_interval": None,
            "compression": None,
            "open_timeout": 60,
        }
        return Socket(
            await connect(address, origin=Origin(url), additional_headers={"Cookie": cookie}, **options)
        )


class Socket:
    state: Message

    def __init__(self, connection: ClientConnection) -> None:
        self.connection = connection

    async def say(self, kind: str, **fields: Any) -> None:
        await self.connection.send(json.dumps({"type": kind, **fields}))

    async def receive(self) -> Message:
        message: Message = json.loads(await self.connection.recv())
        if message["type"] == "state":
            self.state = message
        return message

    async def until(self, **fields: Any) -> Message:
        async with asyncio.timeout(120):
            while not fields.items() <= (message := await self.receive()).items():
                if message["type"] == "error":
                    raise RuntimeError(message)
        return message


async def friend_game(host: Visitor, friend: Visitor, **form: str) -> tuple[str, Socket, Socket]:
    """The game's id, then Red's socket and Black's."""
    match_id = await host.create(mode="friend", **form)
    red = await host.open(match_id)
    await asyncio.to_thread(friend.post, "/join/", code=red.state["code"])
    await red.until(status="playing")
    return match_id, red, await friend.open(match_id)


async def signed_up(server: Server, name: str) -> Visitor:
    visitor = Visitor(server.url)
    passwords = dict.fromkeys(("password1", "password2"), "two-for-one-shot")
    await asyncio.to_thread(visitor.post, "/accounts/signup/", username=name, **passwords)
    return visitor


async def play(sockets: Sequence[Socket], moves: Iterable[object], first_ply: int = 0) -> None:
    """The sockets are Red's, then Black's."""
    for ply, move in enumerate(moves, first_ply):
        await sockets[ply % 2].say("move", move=str(move), ply=ply)
        for socket in sockets:
            await socket.until(ply=ply + 1)
