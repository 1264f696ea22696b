"""The socket of a visitor who is looking for an opponent.

It sends `looking` once a second, and goes on only when the page has answered. So a page that was closed, or a
phone that fell asleep, drops out even if its connection lingers.
"""

import asyncio
from functools import partial

from django.http import QueryDict

from games import protocol
from games.commands import Command
from games.consumers.base import SiteConsumer
from games.errors import RefusedError
from games.forms import SeekForm, error_messages
from games.lobby import seeks
from games.lobby.refusals import SeekRefusal
from games.play import setup
from games.workers import database

PAUSE_SECONDS = 1.0


class PairingConsumer(SiteConsumer):
    options = setup.Options()
    asking: asyncio.Task[None] | None = None

    async def on_open(self) -> None:
        form = SeekForm(QueryDict(self.scope["query_string"].decode("latin-1")[:200]))
        with self.reader.active():
            if not form.is_valid():
                raise RefusedError("bad_choice", " ".join(error_messages(form)))
        self.options = form.options
        await database.run(setup.count_new_game, self.client)
        await self.report(
            await self.run_as_visitor(partial(seeks.begin, options=self.options, socket=self.name)), pause=0
        )

    async def on_close(self) -> None:
        if self.asking:
            self.asking.cancel()
        await database.run(seeks.stop, self.auth.visitor, self.name)

    async def handle_command(self, command: Command | protocol.Sync) -> None:
        if not isinstance(command, protocol.Sync):
            raise SeekRefusal.ONLY_SYNC.error()
        if self.asking and not self.asking.done():
            return
        progress = await self.run_as_visitor(partial(seeks.poll, options=self.options, socket=self.name))
        await self.report(progress, PAUSE_SECONDS)

    async def report(self, progress: seeks.Progress, pause: float) -> None:
        if progress.match_id:
            await self.send_fields(type="paired", game=progress.match_id)
            await self.close(1000)
        else:
            self.asking = asyncio.create_task(self.ask_later(progress, pause))

    async def ask_later(self, progress: seeks.Progress, pause: float) -> None:
        await asyncio.sleep(pause)
        await self.send_fields(type="looking", others=progress.looking, wishes=progress.other_seeks)
