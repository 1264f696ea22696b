"""What every socket shares: who opened it, its limits, and how a refusal is told."""

import contextlib
import json
import logging
import secrets
from collections.abc import Callable
from typing import Any, TypeVar

from channels.consumer import get_handler_name
from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer
from django.db import Error as DatabaseError
from django.http import HttpRequest

from accounts.throttle import network_of
from accounts.visitors import Pass, Visitor, pass_for
from games.consumers import allowance
from games.errors import RefusedError
from games.services import setup
from games.workers import database

logger = logging.getLogger(__name__)

Returned = TypeVar("Returned")

CLOSE_REFUSED = 4400
CLOSE_TRY_LATER = 4503
_CLOSE_CODES = {"not_found": 4404, "too_many_sockets": 4429, "too_fast": 4429}
_REFUSALS_BEFORE_CLOSING = 100


class SiteConsumer(AsyncWebsocketConsumer):
    admitted = Pass()
    is_open = False
    _times_too_fast = 0

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        # Channels' own loop makes a task for each message, and visits the one thread that all sockets share.
        self.scope, self.base_send = scope, send
        self.name = secrets.token_hex(8)
        self.address = (scope.get("client") or [""])[0]
        self.allowance = allowance.Allowance()
        try:
            with contextlib.suppress(StopConsumer):
                while True:
                    message = await receive()
                    await getattr(self, get_handler_name(message))(message)
        finally:
            self.allowance.release()

    async def opened(self) -> None:
        raise NotImplementedError

    async def obey(self, text: str | None) -> None:
        raise NotImplementedError

    async def closed(self) -> None:
        raise NotImplementedError

    async def connect(self) -> None:
        await self.accept()
        self.is_open = True
        try:
            self.allowance.draw_on(network_of(self.address), allowance.ADDRESS)
            self.admitted = await database.run(pass_for, self.scope["session"])
            self.allowance.draw_on(self.admitted.visitor.key or self.name, allowance.VISITOR)
            self.allowance.spend()
            await self.opened()
        except RefusedError as refusal:
            await self.turn_away(refusal)
        except DatabaseError as error:
            logger.error("Could not open %s: %r", type(self).__name__, error)
            await self.shut(CLOSE_TRY_LATER)

    async def websocket_disconnect(self, message: Any) -> None:
        self.is_open = False
        with contextlib.suppress(DatabaseError):
            await self.closed()
        raise StopConsumer

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if not self.is_open:
            return
        try:
            self.allowance.spend()
            await self.obey(text_data)
        except RefusedError as refusal:
            self._times_too_fast += refusal.code == "too_fast"
            if self._times_too_fast > _REFUSALS_BEFORE_CLOSING:
                await self.turn_away(refusal)
            else:
                await self.send_error(refusal.code, refusal.message)
        except DatabaseError as error:
            logger.error("Could not save a player's command: %r", error)
            await self.send_error("unavailable", "The server could not save that. Please try again.")

    async def act(self, service: Callable[[Visitor], Returned]) -> Returned:
        """Run a service for this visitor, in one trip to the database thread."""

        def checked() -> Returned:
            if not self.admitted.is_current():
                self.admitted = Pass()
                raise RefusedError("signed_out", "You have been signed out. Sign in again to go on.")
            return service(self.admitted.visitor)

        return await database.run(checked)

    async def count_new_game(self) -> None:
        """A game begun over a socket counts against the same rate as one begun by the form."""
        request = HttpRequest()
        request.COOKIES, request.META = self.scope["cookies"], {"REMOTE_ADDR": self.address}
        await database.run(setup.count_new_game, request)

    async def turn_away(self, refusal: RefusedError) -> None:
        await self.send_error(refusal.code, refusal.message)
        await self.shut(_CLOSE_CODES.get(refusal.code, CLOSE_REFUSED))

    async def shut(self, code: int) -> None:
        self.is_open = False
        await self.close(code)

    async def send_text(self, text: str) -> None:
        if self.is_open:
            await self.send(text)

    async def send_error(self, code: str, message: str) -> None:
        await self.send_text(json.dumps({"type": "error", "code": code, "message": message}))
