"""Keeps this server's tournament sockets up to date.

A job compares versions in the database, so a move costs nothing extra, and what another server did or a crash
cut short arrives like anything else. A tournament is read once for all who watch it, and rendered once for
each language and choice of colours among them.
"""

import asyncio
import json
import time
from typing import Protocol

from games.consumers.reader import Reader
from games.errors import RefusedError
from games.models import Match
from games.play import store as matches
from games.tournaments import live_boards, overview
from games.tournaments.live_parts import Parts, View
from games.tournaments.models import Tournament
from games.tournaments.services import store
from games.workers import database, scheduler

# After an update, a tournament rests this many times as long as the update took.
_REST = 4


class Watcher(Protocol):
    reader: Reader
    view: View

    async def send_changes(self) -> None: ...

    async def refuse(self, refusal: RefusedError) -> None: ...


class Feed:
    parts: Parts

    def __init__(self, tournament_id: str) -> None:
        self.tournament_id = tournament_id
        self.watchers: set[Watcher] = set()
        self.version = 0
        self.matches: dict[str, Match] = {}
        # Raised whenever `boards_message` has news.
        self.boards_serial = 0
        self.has_untold_news = False
        self.rests_until = 0.0
        self._lock = asyncio.Lock()

    def boards_message(self, *, with_boards: bool) -> str:
        tournament = self.parts.overview.tournament
        return json.dumps(live_boards.message(tournament, self.matches if with_boards else {}))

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
        parts = self.parts if is_same else Parts(overview.read(tournament))
        for reader, view in wanted:
            with reader.active():
                parts.shared(view)
        if is_same and matches.versions(list(self.matches)) == self.match_versions():
            return None
        return parts, live_boards.load(parts.overview.top_boards + parts.overview.projected_boards)

    def match_versions(self) -> dict[str, int]:
        return {match.id: match.version for match in self.matches.values()}


_feeds: dict[str, Feed] = {}


async def watch(tournament_id: str, watcher: Watcher) -> Feed:
    feed = _feeds.setdefault(tournament_id, Feed(tournament_id))
    feed.watchers.add(watcher)
    await feed.update()
    return feed


def stop_watching(tournament_id: str, watcher: Watcher) -> None:
    if feed := _feeds.get(tournament_id):
        feed.watchers.discard(watcher)
        if not feed.watchers:
            del _feeds[tournament_id]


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
