"""How much one visitor may keep, and how fast one browser or address may add to it."""

from math import ceil
from typing import Any

from django.conf import settings
from django.db.models import Count, Sum
from django.utils import timezone

from accounts.identity.visitors import Visitor
from accounts.limits.throttle import Client, Throttle
from games.engine import pdn, tree
from games.engine.pdn.reader import MEGABYTE
from games.engine.pdn.record import WrittenGame
from games.engine.pdn.writer import write_line
from games.study.library.refusals import LibraryRefusal
from games.study.models import Collection, ImportedGame
from games.study.models.fields import compact

MOST_COLLECTIONS = 100
MOST_GAMES = 50_000
# A game's row, its index entry and room for an error. So tiny games count for what they take.
_BYTES_FOR_A_ROW = 150
# The bytes that each may keep. A file may be as large, so that a collection's download can be imported again.
FOR_A_GUEST = 10 * MEGABYTE
FOR_AN_ACCOUNT = 50 * MEGABYTE
# This is what holds a visitor who drops the cookie to get more room.
_VOLUME = Throttle("import-size", per_browser=f"{80 * 8}/day", per_address=f"{200 * 8}/day;{600 * 8}/30 days")
_UNIT = MEGABYTE // 8


def allowance_of(visitor: Visitor) -> int:
    return FOR_A_GUEST if visitor.user_id is None else FOR_AN_ACCOUNT


def size_of(game: ImportedGame) -> int:
    said = "".join(compact(messages) for messages in (game.error, game.warnings) if messages)
    return _size(game.as_pdn(), game.moves, game.notes) + len(said.encode())


def expected_size(game: WrittenGame) -> int:
    """What it counts for until it has been replayed."""
    written = write_line(pdn.Record(tags=game.tags), tree.from_json(game.moves, game.notes))
    return _size(max(written, game.text.strip(), key=len), " ".join(game.moves), game.notes)


def _size(text: str, moves: str, notes: dict[str, Any]) -> int:
    """The larger of a game's PDN and its stored moves and notes. So a download is never over the limit."""
    stored = moves + compact(notes)
    return max(len(text.encode()), len(stored.encode())) + _BYTES_FOR_A_ROW


def lock(owner: Visitor, collection_id: str) -> Collection:
    """Call it in a transaction, before changing the games of a collection."""
    collection = Collection.objects.owned_by(owner).select_for_update().filter(id=collection_id).first()
    if not collection:
        raise LibraryRefusal.NO_COLLECTION.error()
    collection.changed_at, collection.refusal = timezone.now(), ""
    return collection


def make_room(owner: Visitor, target: Collection, size: int, games: int) -> Collection:
    """In the owner's collection, which may be new."""
    require_room(owner, target, size, games)
    if target._state.adding:
        target.user_id, target.guest = owner.user_id, owner.guest
    else:
        target = lock(owner, target.id)
    target.grow(size, games)
    return target


def require_room(owner: Visitor, target: Collection, size: int, games: int = 0) -> None:
    if games and target.last_number + games > MOST_GAMES:
        raise LibraryRefusal.FULL.error(most=MOST_GAMES)
    if not settings.RATE_LIMITS:
        return
    kept = Collection.objects.owned_by(owner).aggregate(count=Count("id"), size=Sum("size", default=0))
    most = allowance_of(owner)
    if target._state.adding and kept["count"] >= MOST_COLLECTIONS:
        raise LibraryRefusal.MANY_COLLECTIONS.error(count=kept["count"], most=MOST_COLLECTIONS)
    if size > 0 and kept["size"] + size > most:
        raise LibraryRefusal.NO_ROOM.error(megabytes=most // MEGABYTE)


def count_volume(client: Client, size: int, stored: int = 0) -> None:
    """Refuses `size` more bytes, on top of a collection's `stored`, if the client has added too many.

    The limiter keeps an entry for each unit, so a unit is large. It is counted when its first byte is stored.
    Many small additions then cost as much as one large one.
    """
    cost = ceil((stored + size) / _UNIT) - ceil(stored / _UNIT)
    if cost > 0 and not _VOLUME.try_count(client, cost):
        raise LibraryRefusal.MANY_MEGABYTES.error(wait=_VOLUME.wait(client, cost))
