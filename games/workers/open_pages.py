"""The pages that are open on this server, and the jobs that keep them up to date.

The jobs read the database, so what another server did arrives like anything else, with Redis or without.
"""

import asyncio
import sys
import time
from datetime import datetime
from functools import partial
from typing import Protocol

from django.utils import timezone

from accounts.identity.visitors import Visitor
from games.lobby import online, proposals, seeks, waiting
from games.news import changes
from games.workers import database

# Windows has only 450 connections, and games come first.
MOST_PAGES = 150 if sys.platform == "win32" else 20_000
# An account stays online for this long without a page, as it does between two.
BETWEEN_PAGES_SECONDS = 8
# After telling every page of the list, the job rests this many times as long as that took.
_REST = 4
_PAGES_AT_A_TIME = 10


class Page(Protocol):
    @property
    def visitor(self) -> Visitor: ...

    @property
    def shows_presence(self) -> bool: ...

    async def refresh(self) -> None: ...

    async def show_listing(self) -> None: ...


listing = waiting.Listing()
# Each page with its visitor, who stays the same here even if the socket is signed out.
_pages: dict[Page, Visitor] = {}
_by_key: dict[str, set[Page]] = {}
_changes_sent: dict[str, datetime] = {}
_changes_read_at = timezone.now()
_left_at: dict[int, float] = {}


async def add(page: Page) -> bool:
    """False if there is no room."""
    global listing
    if len(_pages) >= MOST_PAGES:
        return False
    if not _pages:
        listing = await database.run_for_pages(waiting.Listing.read)  # Nobody has kept it fresh.
    _pages[page] = page.visitor
    _by_key.setdefault(page.visitor.key, set()).add(page)
    return True


def remove(page: Page) -> None:
    if (visitor := _pages.pop(page, None)) is None:
        return
    _by_key[visitor.key].discard(page)
    if not _by_key[visitor.key]:
        del _by_key[visitor.key]
    if visitor.user_id and page.shows_presence:
        _left_at[visitor.user_id] = time.monotonic()


async def send_changes() -> None:
    global _changes_sent, _changes_read_at
    now = timezone.now()
    recent = (
        await database.run_for_pages(partial(changes.since, min(_changes_read_at, now))) if _pages else {}
    )
    for key, at in recent.items():
        if _changes_sent.get(key) != at:
            for page in tuple(_by_key.get(key, ())):
                await page.refresh()
    _changes_sent, _changes_read_at = recent, now


async def send_listing() -> None:
    global listing
    if not _pages or (latest := await database.run_for_pages(waiting.Listing.read)) == listing:
        return
    listing, began = latest, time.monotonic()
    for count, page in enumerate(tuple(_pages), 1):
        await page.show_listing()
        if count % _PAGES_AT_A_TIME == 0:
            await asyncio.sleep(0)  # Lets moves through.
    await asyncio.sleep(_REST * (time.monotonic() - began))


async def advance_seeks() -> None:
    await database.run_for_pages(partial(seeks.keep_alive, frozenset(_by_key)))
    await database.run_for_pages(proposals.settle)


async def store_presence() -> None:
    long_ago = time.monotonic() - BETWEEN_PAGES_SECONDS
    for user_id in [user_id for user_id, at in _left_at.items() if at < long_ago]:
        del _left_at[user_id]
    here = {visitor.user_id for page, visitor in _pages.items() if visitor.user_id and page.shows_presence}
    await database.run_for_pages(partial(online.store, here | _left_at.keys()))
