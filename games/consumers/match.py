"""A game's socket."""

import asyncio
import time
from concurrent.futures import Future
from functools import partial
from typing import Any

from games import commands, protocol
from games.ai import advice, coach
from games.commands import Command
from games.consumers.base import CLOSE_TRY_LATER, SiteConsumer
from games.engine import Move, MoveError
from games.errors import RefusedError
from games.models import Match
from games.news import notices
from games.play import ai_health, snapshots, store
from games.play.policy import Action
from games.play.refusals import Denied
from games.play.snapshots import Snapshot
from games.upkeep import readings
from games.workers import ai_turns, broadcast, database, group_commit, presence, searches


class MatchConsumer(SiteConsumer):
    takes_token = True
    match_id = ""
    version_sent = 0
    presence_sent = 0
    version_unavailable = 0
    early_presence = ""
    hinting: asyncio.Task[None] | None = None

    async def on_open(self) -> None:
        self.match_id = self.scope["url_route"]["kwargs"]["match_id"]
        # Listen before reading, so that no change falls between the two.
        await broadcast.join(self.match_id, self)
        await self.send_if_newer(await presence.connect(self.match_id, self.auth.visitor, self.name))
        if self.early_presence:
            await self.send_text(self.early_presence)

    async def on_close(self) -> None:
        if self.hinting:
            self.hinting.cancel()
        try:
            await broadcast.leave(self.match_id, self)
        finally:
            await presence.disconnect(self.name)

    async def handle_command(self, command: Command | protocol.Sync) -> None:
        if isinstance(command, protocol.Sync):
            await self.check_signed_in()
            if command.seen is not None:
                await database.run(notices.note_version_seen, self.match_id, self.auth.visitor, command.seen)
            await self.send_current_state()
        elif command.action is Action.HINT:
            await self.start_hint(command)
        elif command.coach:
            if not await self.warn_of(command):
                await self.handle_command(command._replace(coach=False))
        else:
            version_before, began = self.version_sent, time.perf_counter()
            await self.execute(command)
            if command.action is Action.MOVE:
                readings.note_move(time.perf_counter() - began)
            # A change has come back as a broadcast by now. The sender is answered even if there was none.
            if self.version_sent == version_before:
                await self.send_current_state()

    async def execute(self, command: Command) -> Match:
        service = self.as_visitor(
            lambda visitor: commands.execute(self.match_id, visitor, command, self.client)
        )
        if command.action is Action.MOVE:
            return await group_commit.run(self.match_id, service)
        return await self.run(service)

    async def start_hint(self, command: Command) -> None:
        if self.hinting and not self.hinting.done():
            raise Denied.HINT_IS_COMING.error()
        ai_health.require_up()  # Before the game is marked as assisted.
        match = await self.execute(command)
        search = searches.submit(
            partial(advice.hint_for, match.state), searches.Urgency.HINT, self.auth.visitor.key
        )
        self.hinting = asyncio.create_task(self.send_hint(match, search))

    async def send_hint(self, match: Match, search: Future[Move]) -> None:
        try:
            move = await asyncio.wrap_future(search)
        except RefusedError as refusal:
            await self.send_error(refusal)
        else:
            await self.send_fields(type="hint", move=str(move), ply=match.ply, fen=match.fen)

    async def warn_of(self, command: Command) -> bool:
        """Whether the coach stopped the move. One that cannot be checked goes on, to be played or refused."""
        match = await self.execute(command)
        try:
            move = match.state.find_move(command.text)
            search = partial(coach.punishment, match.state, move)
            gain = await searches.run(search, searches.Urgency.HINT, self.auth.visitor.key, quick=True)
            if gain is None or command.ply != match.ply:
                return False
            await self.execute(Command(Action.HINT))
        except (MoveError, RefusedError):
            return False
        line = list(map(str, gain.line))
        await self.send_fields(type="coach", move=str(move), ply=match.ply, line=line, lost=gain.net)
        return True

    async def on_broadcast(self, message: dict[str, Any]) -> None:
        if "snapshot" in message:
            await self.send_if_newer(message["snapshot"])
        elif message["type"] == "ai_unavailable":
            await self.send_ai_unavailable(message["version"])
        elif self.version_sent:
            self.presence_sent = max(self.presence_sent, message["serial"])
            await self.send_text(message["message"])
        elif message["socket"] != self.name:
            self.early_presence = message["message"]  # A socket's first message is always a state.

    async def send_ai_unavailable(self, version: int) -> None:
        """Once, and after the state that it is about. The AI's turn is tried every few seconds."""
        if self.version_unavailable < version == self.version_sent:
            self.version_unavailable = version
            await self.send_fields(type="ai_unavailable", version=version)

    async def send_current_state(self) -> None:
        version_before = self.version_sent
        snapshot = await database.run(store.snapshot, self.match_id)
        if snapshot["version"] < version_before:
            # The database has been restored. Only a new connection may start from a lower version.
            await self.close(CLOSE_TRY_LATER)
        else:
            await self.send_state(snapshot)

    async def send_if_newer(self, snapshot: Snapshot) -> None:
        if snapshot["version"] > self.version_sent:
            await self.send_state(snapshot)

    async def send_state(self, snapshot: Snapshot) -> None:
        self.version_sent = max(self.version_sent, snapshot["version"])
        self.presence_sent = max(self.presence_sent, snapshot["presence_serial"])
        if snapshot["awaits_ai"]:
            ai_turns.ensure_thinking(self.match_id, snapshot["version"])
        text = snapshots.addressed_to(self.auth.visitor, snapshot, self.reader.language)
        await self.send_text(text, is_state=True)
