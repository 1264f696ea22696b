"""The socket that every page has. It brings what waits for its visitor, their search, and who wants a game.

It takes no commands.
"""

import json
from functools import lru_cache
from typing import Any

from django.utils import translation

from accounts.identity.visitors import Visitor
from games import protocol
from games.commands import Command
from games.consumers import allowance
from games.consumers.following import FollowingConsumer
from games.errors import RefusedError
from games.lobby import waiting
from games.models import Kind
from games.my_games import agenda, badge
from games.protocol import SocketRefusal
from games.workers import open_pages


class VisitorConsumer(FollowingConsumer):
    quota_prefix = "page:"
    address_quota = allowance.PAGES_OF_AN_ADDRESS
    path = ""
    wants_list = False
    # As JSON fields, so that a change of the list costs no encoding.
    own_fields = ""
    revision = 0
    rows_sent: tuple[waiting.Row, ...] = ()

    async def on_open(self) -> None:
        self.path, self.wants_list = self.query.get("on", ""), "list" in self.query
        await super().on_open()

    async def handle_command(self, command: Command | protocol.Sync) -> None:
        """Only a check of the line, which thousands of idle pages make. So it reads nothing."""
        if not isinstance(command, protocol.Sync):
            raise SocketRefusal.ONLY_SYNC.error()
        await self.send_fields(type="alive")

    async def refresh(self) -> None:
        try:
            own = await self.run_as_visitor(self._read_own) if self.visitor.key else {}
        except RefusedError as refusal:
            await self.refuse(refusal)
            return
        self.revision += 1
        self.own_fields = json.dumps({"type": "visitor", "revision": self.revision, **own})[:-1]
        await self._send(self._rows())

    async def show_listing(self) -> None:
        if self.own_fields and (rows := self._rows()) != self.rows_sent:
            await self._send(rows)

    def _read_own(self, visitor: Visitor) -> dict[str, Any]:
        with self.reader.active():
            return {
                "badge": badge.of(agenda.waiting_for(visitor), self.path),
                "search": waiting.own_search(visitor),
            }

    def _rows(self) -> tuple[waiting.Row, ...]:
        """A page with no list hints at one live game. A slow seek would be there for days."""
        rows = open_pages.listing.shown_to(self.visitor)
        return rows if self.wants_list else tuple(row for row in rows[:1] if row.kind == Kind.LIVE)

    async def _send(self, rows: tuple[waiting.Row, ...]) -> None:
        self.rows_sent = rows
        seeks = _worded(rows, self.reader.language, for_account=self.visitor.user_id is not None)
        await self.send_text(f'{self.own_fields}, "seeks": {seeks}}}', is_state=True)


@lru_cache(64)
def _worded(rows: tuple[waiting.Row, ...], language: str, *, for_account: bool) -> str:
    with translation.override(language):
        return json.dumps([row.worded(for_account=for_account) for row in rows])
