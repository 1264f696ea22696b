"""Browsers and their sockets, inside the test's own process."""

from channels.testing import WebsocketCommunicator
from django.test import AsyncClient

from site_config import routing

WAIT = 20


class Socket(WebsocketCommunicator):
    state = presence = None

    async def next(self):
        """Presence is noted and passed over, since it may come at any time."""
        while (message := await self.receive_json_from(WAIT))["type"] == "presence":
            self.presence = message
        if message["type"] == "state":
            self.state = message
        return message

    async def until(self, **fields):
        """The first message from now on with these fields."""
        while True:
            message = await self.next()
            if fields.items() <= message.items():
                return message

    async def settled(self):
        """The state once every message so far has been read."""
        await self.say("nonsense")
        await self.until(code="malformed_message")
        return self.state

    async def say(self, kind, **fields):
        await self.send_json_to({"type": kind, **fields})

    async def ask(self, kind, **fields):
        await self.say(kind, **fields)
        return await self.next()

    async def move(self, move):
        return await self.ask("move", move=move, ply=self.state["ply"])


class Person:
    """A browser: its cookies, and the sockets that it opens."""

    def __init__(self, sockets):
        self.http, self.language, self.authorization = AsyncClient(), "", ""
        self.sockets = sockets

    async def create(self, **form):
        response = await self.http.post("/games/new/", form)
        assert response.status_code == 302, response.content
        return response.url.split("/")[2]

    def socket(self, path, origin="http://testserver", host="testserver"):
        cookies = "; ".join(f"{name}={morsel.value}" for name, morsel in self.http.cookies.items())
        headers = {"host": host, "origin": origin, "cookie": cookies, "accept-language": self.language}
        headers["authorization"] = self.authorization
        raw = [(name.encode(), value.encode()) for name, value in headers.items() if value]
        self.sockets.append(Socket(routing.application, path, raw))
        return self.sockets[-1]

    async def open(self, match_id):
        socket = self.socket(f"/ws/games/{match_id}/")
        assert (await socket.connect(WAIT))[0]
        await socket.next()
        return socket
