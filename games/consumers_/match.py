"""A game's socket: parse a message, call one service, relay snapshots."""

import asyncio
import json
import logging
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from typing import Any, TypeVar

from channels.consumer import get_handler_name
from channels.generic.websocket import AsyncWebsocketConsumer
from django.db import Error as DatabaseError

from accounts.visitors import Pass, Visitor, pass_for
from games import protocol, snapshots
from games.ai import levels
from games.engine import Move
from games.errors import RefusedError
from games.models import Match
from games.services import assists, draws, play, rematches, store
from games.snapshots import Snapshot
from games.workers import ai_turns, broadcast, database, searches
from games.workers.searches import Urgency

logger = logging.getLogger(__name__)

Returned = TypeVar("Returned")

CLOSE_NOT_FOUND = 4404
CLOSE_TRY_LATER = 4503


class MatchConsumer(AsyncWebsocketConsumer):
    admitted = Pass()
    version_sent = 0
    hinting: asyncio.Task[None] | None = None

    async def dispatch(self, message: dict[str, Any]) -> None:
        # Channels would first visit the one thread that all sockets share, to close old connections.
        await getattr(self, get_handler_name(message))(message)

    async def connect(self) -> None:
        self.match_id: str = self.scope["url_route"]["kwargs"]["match_id"]
        # Join the group before reading, so that no change falls between the two.
        await self.channel_layer.group_add(broadcast.group_of(self.match_id), self.channel_name)
        await self.accept()
        try:
            self.admitted = await database.run(pass_for, self.scope["session"])
            await self.send_state(await database.run(store.snapshot, self.match_id))
        except RefusedError as refusal:
            await self.send_error(refusal.code, refusal.message)
            await self.close(CLOSE_NOT_FOUND)
        except DatabaseError as error:
            logger.error("Could not open game %s: %r", self.match_id, error)
            await self.close(CLOSE_TRY_LATER)

    async def disconnect(self, code: int) -> None:
        if self.hinting:
            self.hinting.cancel()
        await self.channel_layer.group_discard(broadcast.group_of(self.match_id), self.channel_name)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        try:
            await self.obey(protocol.parse(text_data))
        except RefusedError as refusal:
            await self.send_error(refusal.code, refusal.message)
        except DatabaseError as error:
            logger.error("Could not save a change to game %s: %r", self.match_id, error)
            await self.send_error("unavailable", "The server could not save that. Please try again.")

    async def obey(self, command: protocol.Command) -> None:
        if isinstance(command, protocol.Sync):
            await self.send_state(await database.run(store.snapshot, self.match_id))
        elif isinstance(command, protocol.Hint):
            await self.start_hint()
        else:
            await self.announce(await database.run(self.act, _service_for(command)))

    def act(self, service: Callable[[str, Visitor], Returned]) -> Returned:
        if not self.admitted.is_current():
            self.admitted = Pass()
            raise RefusedError("signed_out", "You have been signed out. Sign in again to go on.")
        return service(self.match_id, self.admitted.visitor)

    async def announce(self, snapshot: Snapshot) -> None:
        # The sender is answered directly, so its acknowledgement does not depend on the broadcast.
        await self.send_state(snapshot)
        await broadcast.publish(snapshot)

    async def start_hint(self) -> None:
        if self.hinting and not self.hinting.done():
            raise RefusedError("busy", "Your hint is on its way.")
        match, changed = await database.run(self.act, assists.grant_hint)
        if changed:
            await self.announce(changed)
        search = searches.submit(
            partial(levels.hint_for, match.state), Urgency.HINT, self.admitted.visitor.key
        )
        self.hinting = asyncio.create_task(self.send_hint(match, search))

    async def send_hint(self, match: Match, search: Future[Move]) -> None:
        move = await asyncio.wrap_future(search)
        await self.send(json.dumps({"type": "hint", "move": str(move), "ply": match.ply, "fen": match.fen}))

    async def match_changed(self, message: dict[str, Any]) -> None:
        if message["snapshot"]["version"] > self.version_sent:
            await self.send_state(message["snapshot"])

    async def send_state(self, snapshot: Snapshot) -> None:
        self.version_sent = max(self.version_sent, snapshot["version"])
        await self.send(snapshots.addressed_to(self.admitted.visitor, snapshot))
        ai_turns.ensure_thinking(snapshot)

    async def send_error(self, code: str, message: str) -> None:
        await self.send(json.dumps({"type": "error", "code": code, "message": message}))


def _service_for(command: protocol.Command) -> Callable[[str, Visitor], Snapshot]:
    match command:
        case protocol.PlayMove(move, ply):
            return partial(play.move, text=move, ply=ply)
        case protocol.Draw("offer"):
            return draws.offer
        case protocol.Draw(action):
            return partial(draws.answer, accept=action == "accept")
        case protocol.Rematch(action):
            return rematches.offer if action == "offer" else rematches.decline
        case protocol.Resign():
            return play.resign
        case protocol.Abort():
            return play.abort
        case protocol.Undo():
            return assists.undo
    raise NotImplementedError(command)
