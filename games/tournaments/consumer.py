"""A tournament's socket. It only tells: every change is made by a form."""

import json

from django.http import QueryDict

from accounts.models import User
from games import protocol
from games.commands import PlayerCommand
from games.consumers.base import SiteConsumer
from games.tournaments import feeds
from games.tournaments.live_parts import View
from games.tournaments.refusals import TournamentRefusal as Refusal
from games.workers import database


class TournamentConsumer(SiteConsumer):
    tournament_id = ""
    feed: feeds.Feed | None = None
    view = View.BRIEF
    manages = False
    version_sent = 0
    boards_sent = 0

    async def on_open(self) -> None:
        self.tournament_id = self.scope["url_route"]["kwargs"]["tournament_id"]
        asked = QueryDict(self.scope["query_string"].decode("latin-1")[:200]).get("view")
        self.view = next((view for view in View if view == asked), View.BRIEF)
        feed = await feeds.watch(self.tournament_id, self)
        if self.view is View.PAGE and (user_id := self.auth.visitor.user_id):
            user = await database.run(User.objects.filter(pk=user_id).first)
            self.manages = feed.parts.overview.tournament.is_managed_by(user)
        self.feed = feed
        await self.send_changes()

    async def on_close(self) -> None:
        feeds.stop_watching(self.tournament_id, self)

    async def handle_command(self, command: PlayerCommand | protocol.Sync) -> None:
        if not isinstance(command, protocol.Sync):
            raise Refusal.NOT_ALLOWED.error()
        await self.check_signed_in()
        self.boards_sent = 0
        await self.send_changes()

    async def send_changes(self) -> None:
        if not (feed := self.feed):
            return
        if self.version_sent != feed.version:
            self.version_sent, self.boards_sent = feed.version, 0
            manages = self.manages and self.auth.visitor.user_id is not None
            with self.reader.active():
                message = feed.parts.message(self.view, self.auth.visitor, manages=manages)
            await self.send_text(json.dumps(message), is_state=True)
        with_boards = self.view is not View.BRIEF
        if not self.boards_sent or (with_boards and self.boards_sent != feed.boards_serial):
            self.boards_sent = feed.boards_serial
            await self.send_text(feed.boards_message(with_boards=with_boards))
