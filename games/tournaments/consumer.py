"""A tournament's socket, and the feed that keeps it up to date. Every change is made by a form.

A job compares versions in the database, so a move costs nothing extra, and what another server did or a crash
cut short arrives like anything else. A tournament is read once for all who watch it, and rendered once for
each language and choice of colours among them.
"""

import asyncio
import json
import time

from accounts.models import User
from games import protocol
from games.commands import Command
from games.consumers.base import SiteConsumer
from games.consumers.reader import Reader
from games.errors import RefusedError
from games.models import Match
from games.play import store as matches
from games.tournaments import live
from games.tournaments.live import Parts, View
from games.tournaments.models import Tournament
from games.tournaments.overview import Overview
from games.tournaments.refusals import TournamentRefusal as Refusal
from games.tournaments.services import store
from games.workers import database, scheduler

# After an update, a tournament rests this many times as long as the update took.
_REST = 4


class Feed:
    parts: Parts

    def __init__(self, tournament_id: str) -> None:
        self.tournament_id = tournament_id
        self.watchers: set[TournamentConsumer] = set()
        self.version = 0
        self.matches: dict[str, Match] = {}
        # Raised whenever the small boards have news.
        self.boards_serial = 0
        self.has_untold_news = False
        self.rests_until = 0.0
        self._lock = asyncio.Lock()

    async def update(self) -> None:
        """Of a crowd that connects at once, the first reads the tournament, and the rest find it current."""
        async with self._lock:
            wanted = {(watcher.reader, watcher.view) for watcher in self.watchers}
            if changes := await database.run_aside(self._read_changes, wanted):
                self.parts, self.matches = changes
                self.version = self.parts.overview.tournament.version
                self.boards_serial += 1
                self.has_untold_news = True

    def _read_changes(self, wanted: set[tuple[Reader, View]]) -> tuple[Parts, dict[str, Match]] | None:
        tournament = store.load(self.tournament_id)
        is_same = tournament.version == self.version
        parts = self.parts if is_same else Parts(Overview(tournament))
        for reader, view in wanted:
            with reader.active():
                parts.shared(view)
        if is_same and matches.versions(list(self.matches)) == self.match_versions():
            return None
        return parts, live.load_matches(parts.overview.top_boards + parts.overview.projected_boards)

    def match_versions(self) -> dict[str, int]:
        return {match.id: match.version for match in self.matches.values()}


_feeds: dict[str, Feed] = {}


class TournamentConsumer(SiteConsumer):
    tournament_id = ""
    feed: Feed | None = None
    view = View.BRIEF
    manages = False
    version_sent = 0
    boards_sent = 0

    async def on_open(self) -> None:
        self.tournament_id = self.scope["url_route"]["kwargs"]["tournament_id"]
        asked = self.query.get("view")
        self.view = next((view for view in View if view == asked), View.BRIEF)
        feed = _feeds.setdefault(self.tournament_id, Feed(self.tournament_id))
        feed.watchers.add(self)
        await feed.update()
        if self.view is View.PAGE and (user_id := self.auth.visitor.user_id):
            user = await database.run(User.objects.filter(pk=user_id).first)
            self.manages = feed.parts.overview.tournament.is_managed_by(user)
        self.feed = feed
        await self.send_changes()

    async def on_close(self) -> None:
        if feed := _feeds.get(self.tournament_id):
            feed.watchers.discard(self)
            if not feed.watchers:
                del _feeds[self.tournament_id]

    async def handle_command(self, command: Command | protocol.Sync) -> None:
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
            boards = live.boards_message(feed.parts.overview.tournament, feed.matches if with_boards else {})
            await self.send_text(json.dumps(boards))


async def send_news() -> None:
    if not (awake := [feed for feed in _feeds.values() if feed.rests_until <= time.monotonic()]):
        return
    behind = await database.run_aside(_behind, awake)
    await scheduler.for_each([feed for feed in awake if feed in behind or feed.has_untold_news], _tell)


def _behind(feeds: list[Feed]) -> set[Feed]:
    """Two queries, however many tournaments are watched."""
    watched = Tournament.objects.filter(pk__in=[feed.tournament_id for feed in feeds])
    versions = dict(watched.values_list("pk", "version"))
    games = matches.versions([match_id for feed in feeds for match_id in feed.matches])
    return {
        feed
        for feed in feeds
        if versions.get(feed.tournament_id) != feed.version
        or not feed.match_versions().items() <= games.items()
    }


async def _tell(feed: Feed) -> None:
    began = time.monotonic()
    try:
        await feed.update()
    except RefusedError as refusal:
        for watcher in tuple(feed.watchers):
            await watcher.refuse(refusal)
        return
    feed.has_untold_news = False
    for watcher in tuple(feed.watchers):
        await watcher.send_changes()
        await asyncio.sleep(0)  # Lets moves through.
    feed.rests_until = time.monotonic() + _REST * (time.monotonic() - began)
