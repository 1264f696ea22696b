"""The socket of a visitor who is looking for an opponent.

It sends `looking` once a second, and goes on only when the page has answered. So a page that was closed, or a
phone that fell asleep, is not paired unasked even if its connection lingers.
"""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import Any

from accounts.identity.visitors import Visitor
from games import protocol
from games.commands import Command
from games.consumers.base import SiteConsumer
from games.errors import RefusedError
from games.forms import SeekForm, error_messages
from games.lobby import seeks, waiting
from games.models import Seek
from games.play import setup
from games.workers import database

PAUSE_SECONDS = 1.0


class PairingConsumer(SiteConsumer):
    terms = seeks.Terms()
    asking: asyncio.Task[None] | None = None

    async def on_open(self) -> None:
        form = SeekForm(self.query)
        with self.reader.active():
            if not form.is_valid():
                raise RefusedError("bad_choice", " ".join(error_messages(form)))
        self.terms, in_background = form.terms, form.cleaned_data["background"]
        await database.run(setup.count_new_game, self.client)
        await self.advance(
            partial(seeks.begin, terms=self.terms, socket=self.name, in_background=in_background), pause=0
        )

    async def on_close(self) -> None:
        if self.asking:
            self.asking.cancel()
        await database.run(seeks.leave, self.auth.visitor, self.name)

    async def handle_command(self, command: Command | protocol.Sync) -> None:
        if not isinstance(command, protocol.Sync):
            raise protocol.SocketRefusal.ONLY_SYNC.error()
        if not self.asking or self.asking.done():
            await self.advance(partial(seeks.poll, kind=self.terms.kind, socket=self.name), PAUSE_SECONDS)

    async def advance(self, step: Callable[[Visitor], Seek], pause: float) -> None:
        seek = await self.run_as_visitor(step)
        if seek.match_id:
            await self.send_fields(type="paired", game=seek.match_id)
            await self.close(1000)
        else:
            self.asking = asyncio.create_task(self.ask_later(await database.run(waiting.report, seek), pause))

    async def ask_later(self, report: dict[str, Any], pause: float) -> None:
        await asyncio.sleep(pause)
        await self.send_fields(type="looking", **report)
