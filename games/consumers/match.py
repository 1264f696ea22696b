"""A game's socket."""

import asyncio
import json
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from typing import Any

from accounts.visitors import Visitor
from games import protocol, snapshots
from games.ai import levels
from games.consumers.base import SiteConsumer
from games.engine import Move
from games.errors import RefusedError
from games.models import Match
from games.services import assists, continuations, draws, play, presence, rematches, store, takebacks
from games.snapshots import Snapshot
from games.workers import ai_turns, broadcast, database, doorman, searches


class MatchConsumer(SiteConsumer):
    match_id = ""
    version_sent = 0
    early_presence = ""
    hinting: asyncio.Task[None] | None = None

    async def opened(self) -> None:
        self.match_id = self.scope["url_route"]["kwargs"]["match_id"]
        # Listen before reading, so that no change falls between the two.
        await broadcast.join(self.match_id, self)
        snapshot = await doorman.see_in(self.match_id, self.admitted.visitor, self.name)
        await self.hear({"type": "snapshot", "snapshot": snapshot})
        if self.early_presence:
            await self.send_text(self.early_presence)

    async def closed(self) -> None:
        if self.hinting:
            self.hinting.cancel()
        await broadcast.leave(self.match_id, self)
        await doorman.note_closed(self.name)

    async def obey(self, text: str | None) -> None:
        command = protocol.parse(text)
        if protocol.starts_a_game(command):
            await self.count_new_game()
        if isinstance(command, protocol.Sync):
            await self.send_state(await database.run(store.snapshot, self.match_id))
        elif isinstance(command, protocol.Hint):
            await self.start_hint()
        else:
            await self.announce(await self.act(partial(_service_for(command), self.match_id)))
        if isinstance(command, protocol.PlayMove):
            self.allowance.refund()  # Legal moves are bounded by the game itself.

    async def announce(self, snapshot: Snapshot) -> None:
        # The sender is answered even if nothing has changed.
        await self.send_state(snapshot)
        await broadcast.publish(snapshot)

    async def start_hint(self) -> None:
        if self.hinting and not self.hinting.done():
            raise RefusedError("busy", "Your hint is on its way.")
        match, changed = await self.act(partial(assists.grant_hint, self.match_id))
        if changed:
            await self.announce(changed)
        search = searches.submit(
            partial(levels.hint_for, match.state), searches.Urgency.HINT, self.admitted.visitor.key
        )
        self.hinting = asyncio.create_task(self.send_hint(match, search))

    async def send_hint(self, match: Match, search: Future[Move]) -> None:
        move = await asyncio.wrap_future(search)
        await self.send_text(
            json.dumps({"type": "hint", "move": str(move), "ply": match.ply, "fen": match.fen})
        )

    async def hear(self, news: dict[str, Any]) -> None:
        if news["type"] == "snapshot":
            if news["snapshot"]["version"] > self.version_sent:
                await self.send_state(news["snapshot"])
        elif self.version_sent:
            await self.send_text(news["message"])
        elif news["socket"] != self.name:
            self.early_presence = news["message"]  # A socket's first message is always a state.

    async def send_state(self, snapshot: Snapshot) -> None:
        self.version_sent = max(self.version_sent, snapshot["version"])
        await self.send_text(snapshots.addressed_to(self.admitted.visitor, snapshot))
        ai_turns.ensure_thinking(snapshot)


def _service_for(command: protocol.Command) -> Callable[[str, Visitor], Snapshot]:
    match command:
        case protocol.PlayMove(move, ply):
            return partial(play.move, text=move, ply=ply)
        case protocol.Draw("offer"):
            return draws.offer
        case protocol.Draw(action):
            return partial(draws.answer, accept=action == "accept")
        case protocol.Takeback("offer"):
            return takebacks.offer
        case protocol.Takeback(action):
            return partial(takebacks.answer, accept=action == "accept")
        case protocol.Claim(result):
            return partial(presence.claim, win=result == "win")
        case protocol.Rematch(action):
            return rematches.offer if action == "offer" else rematches.decline
        case protocol.PlayOn(action):
            return continuations.offer_to_play_on if action == "offer" else continuations.decline_to_play_on
        case protocol.UndoEnding():
            return continuations.undo_ending
        case protocol.Resign():
            return play.resign
        case protocol.Abort():
            return play.abort
        case protocol.Undo():
            return assists.undo
    raise NotImplementedError(command)
