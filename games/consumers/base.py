"""What every socket shares: who opened it, its limits, how a refusal is sent, and its clean-up."""

import contextlib
import json
import logging
import secrets
from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer
from django.db import Error as DatabaseError
from django.http import QueryDict

from accounts.identity.socket_auth import SocketAuth, token_of
from accounts.identity.visitors import Visitor
from accounts.limits.throttle import Client
from games import fastpath, protocol
from games.commands import Command
from games.consumers import allowance
from games.consumers.reader import Reader, language_of
from games.errors import RefusedError
from games.play.policy import Action
from games.protocol import SocketRefusal
from games.workers import database

logger = logging.getLogger(__name__)

Returned = TypeVar("Returned")

CLOSE_REFUSED = 4400
CLOSE_TRY_LATER = 4503
_CLOSE_CODES = {"bad_token": 4401, "not_found": 4404, "too_many_sockets": 4429, "too_fast": 4429}
_REFUSALS_BEFORE_CLOSING = 100
_LONGEST_QUERY = 500


class SiteConsumer(fastpath.DirectDispatch, AsyncWebsocketConsumer):
    # No layer has this name, so a socket gets no channel: its server listens to Redis for all of them.
    channel_layer_alias = "none"
    auth = SocketAuth()
    is_open = False
    _times_too_fast = 0
    # Put before the keys of its quotas, by a kind of socket that must not use up the games' share.
    quota_prefix = ""
    address_quota = allowance.ADDRESS
    takes_token = False

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        self.name = secrets.token_hex(8)
        self.client = Client.identify(scope["cookies"], (scope.get("client") or [""])[0])
        self.reader = Reader(language_of(scope))
        self.allowance = allowance.Allowance()
        try:
            await super().__call__(scope, receive, send)
        finally:
            # Channels calls `disconnect` only if no handler has raised.
            self.is_open = False
            self.allowance.release()
            with contextlib.suppress(DatabaseError):
                await self.on_close()

    @property
    def query(self) -> QueryDict:
        return QueryDict(self.scope["query_string"].decode("latin-1")[:_LONGEST_QUERY])

    async def run(self, service: Callable[[], Returned]) -> Returned:
        return await database.run(service)

    async def on_open(self) -> None:
        raise NotImplementedError

    async def handle_command(self, command: Command | protocol.Sync) -> None:
        raise NotImplementedError

    async def on_close(self) -> None:
        """Runs however the socket ended, even if `on_open` did not."""
        raise NotImplementedError

    async def connect(self) -> None:
        await self.accept()
        self.is_open = True
        try:
            await self._identify()
            self.reader = Reader(self.reader.language, self.auth.prefers_white)
            self.allowance.count_socket(
                self.quota_prefix + (self.auth.visitor.key or self.name), allowance.VISITOR
            )
            self.allowance.require_message()
            self.allowance.count_message()
            await self.on_open()
        except RefusedError as refusal:
            await self.refuse(refusal)
        except DatabaseError as error:
            logger.error("Could not open %s: %r", type(self).__name__, error)
            await self.close(CLOSE_TRY_LATER)

    async def _identify(self) -> None:
        """The address is counted first, so that a flood of sockets costs no queries."""
        if (token := token_of(self.scope)) is None:
            self.allowance.count_socket(self.quota_prefix + self.client.network, self.address_quota)
            self.auth = await self.run(partial(SocketAuth.from_scope, self.scope))
            return
        self.allowance.count_socket(f"bots:{self.client.network}", allowance.BOTS_OF_AN_ADDRESS)
        auth = await self.run(partial(SocketAuth.from_token, token))
        if not (auth and auth.visitor.user_id):
            raise SocketRefusal.BAD_TOKEN.error()
        if not self.takes_token:
            raise SocketRefusal.NO_TOKEN_HERE.error()
        self.auth, self.client = auth, self.client.as_bot(auth.visitor.user_id)

    async def websocket_disconnect(self, message: Any) -> None:
        raise StopConsumer

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if not self.is_open:
            return
        try:
            await self._handle_within_allowance(text_data)
        except RefusedError as refusal:
            if refusal.code == "too_fast":
                self._times_too_fast += 1
            if self._times_too_fast > _REFUSALS_BEFORE_CLOSING:
                await self.refuse(refusal)
            else:
                await self.send_error(refusal)
        except DatabaseError as error:
            logger.error("Could not save a player's command: %r", error)
            await self.send_error(SocketRefusal.NOT_SAVED.error())

    async def _handle_within_allowance(self, text: str | None) -> None:
        """A legal move is not counted: the game itself limits those."""
        self.allowance.require_message()
        was_legal_move = False
        try:
            was_legal_move = await self.handle_text(text)
        finally:
            if not was_legal_move:
                self.allowance.count_message()

    async def handle_text(self, text: str | None) -> bool:
        """Returns whether it was a move, and was played."""
        command = protocol.parse(text)
        is_move = isinstance(command, Command) and command.action is Action.MOVE and not command.coach
        if is_move and self.auth.is_bot:
            await allowance.wait_for_turn(self.auth.visitor.key)
        await self.handle_command(command)
        return is_move

    async def run_as_visitor(self, service: Callable[[Visitor], Returned]) -> Returned:
        return await self.run(self.as_visitor(service))

    def as_visitor(self, service: Callable[[Visitor], Returned]) -> Callable[[], Returned]:
        """For a database thread: checks that the visitor is still signed in, then runs the service."""

        def checked() -> Returned:
            if not self.auth.is_current():
                self.auth = SocketAuth()
                raise SocketRefusal.SIGNED_OUT.error()
            return service(self.auth.visitor)

        return checked

    async def check_signed_in(self) -> None:
        """For a message that anyone may send, and which is answered even after the error."""
        try:
            if self.auth.visitor.user_id:
                await self.run_as_visitor(lambda visitor: None)
        except RefusedError as refusal:
            await self.send_error(refusal)

    async def refuse(self, refusal: RefusedError) -> None:
        """Send the error, and close the socket."""
        await self.send_error(refusal)
        await self.close(_CLOSE_CODES.get(refusal.code, CLOSE_REFUSED))

    async def close(self, code: int | None = None, reason: str | None = None) -> None:
        self.is_open = False
        await super().close(code, reason)

    async def send_text(self, text: str, *, is_state: bool = False) -> None:
        """If the reader is behind, the server keeps only the latest state for it."""
        if self.is_open:
            message: Any = {"type": "websocket.send", "text": text, "is_state": is_state}
            await self.base_send(message)

    async def send_fields(self, **fields: Any) -> None:
        await self.send_text(json.dumps(fields))

    async def send_error(self, refusal: RefusedError) -> None:
        with self.reader.active():
            words = str(refusal.message)
        await self.send_fields(type="error", code=refusal.code, message=words, **refusal.details)
