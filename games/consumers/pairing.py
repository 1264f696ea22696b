"""The socket of a visitor who is looking for an opponent.

It sends `looking` once a second, and goes on only when the page has answered. So a page that was closed, or a
phone that fell asleep, drops out even if its connection lingers.
"""

import asyncio
import json
from functools import partial

from django.http import QueryDict

from games import protocol
from games.consumers.base import SiteConsumer
from games.errors import RefusedError
from games.forms import WishForm
from games.services import pairing, setup
from games.workers import database

PAUSE_SECONDS = 1.0


class PairingConsumer(SiteConsumer):
    options = setup.Options()
    asking: asyncio.Task[None] | None = None

    async def opened(self) -> None:
        form = WishForm(QueryDict(self.scope["query_string"].decode("latin-1")[:200]))
        if not form.is_valid():
            raise RefusedError("bad_choice", " ".join(form.messages))
        self.options = form.options
        await self.count_new_game()
        await self.tell(
            await self.act(partial(pairing.begin, options=self.options, socket=self.name)), pause=0
        )

    async def closed(self) -> None:
        if self.asking:
            self.asking.cancel()
        await database.run(pairing.stop, self.admitted.visitor, self.name)

    async def obey(self, text: str | None) -> None:
        if not isinstance(protocol.parse(text), protocol.Sync):
            raise RefusedError("not_allowed", "While you are looking, the only message is sync.")
        if self.asking and not self.asking.done():
            return
        search = await self.act(partial(pairing.go_on, options=self.options, socket=self.name))
        await self.tell(search, PAUSE_SECONDS)

    async def tell(self, search: pairing.Search, pause: float) -> None:
        if search.match_id:
            await self.send_text(json.dumps({"type": "paired", "game": search.match_id}))
            await self.shut(1000)
        else:
            self.asking = asyncio.create_task(self.ask_later(search, pause))

    async def ask_later(self, search: pairing.Search, pause: float) -> None:
        await asyncio.sleep(pause)
        await self.send_text(
            json.dumps({"type": "looking", "others": search.looking, "wishes": search.other_wishes})
        )
