"""Adding to collections and deleting them, and how much one visitor may keep."""

import json
from dataclasses import dataclass
from typing import Any, Self

from django.conf import settings
from django.db import transaction
from django.db.models import Count, QuerySet, Sum
from django.utils import timezone

from accounts.visitors import Visitor
from games.engine.pdn.reader import MEGABYTE, Limits, WrittenGame
from games.errors import RefusedError
from games.study.explorer import index, listings
from games.study.library import batches
from games.study.models import GUEST_COLLECTION_LIFE, Collection, CompactEncoder, ImportedGame, UnreadBatch

# For a collection that begins with a saved game.
USUAL_NAME = "My games and analysis"
MOST_COLLECTIONS = 100
MOST_GAMES = 50_000
MOST_PUBLIC_LISTED = 50
# A game's row, its index entry and room for an error. So tiny games count for what they take.
_BYTES_FOR_A_ROW = 150
# An import of about 100 games is read before the redirect.
_BATCHES_READ_AT_ONCE = 4
_GAMES_DELETED_AT_ONCE = 300


@dataclass(frozen=True)
class Allowance:
    file: Limits
    bytes_kept: int


FOR_A_GUEST = Allowance(Limits(), 10 * MEGABYTE)
FOR_AN_ACCOUNT = Allowance(Limits(megabytes=12, games=25_000), 50 * MEGABYTE)


def allowance_of(visitor: Visitor) -> Allowance:
    return FOR_A_GUEST if visitor.user_id is None else FOR_AN_ACCOUNT


def own(visitor: Visitor) -> QuerySet[Collection]:
    return Collection.objects.owned_by(visitor).order_by("-changed_at")


def public() -> QuerySet[Collection]:
    return Collection.objects.filter(is_public=True).order_by("name")[:MOST_PUBLIC_LISTED]


@dataclass(frozen=True)
class NewGames:
    """Not yet saved."""

    size: int
    unread: list[UnreadBatch]

    @classmethod
    def of(cls, games: list[WrittenGame], file_size: int) -> Self:
        size = sum(stored_size(game.tags, " ".join(game.moves), game.notes, game.note) for game in games)
        return cls(max(size, file_size), batches.make(games))

    def save(self, owner: Visitor, target: Collection) -> Collection:
        is_small = len(self.unread) <= _BATCHES_READ_AT_ONCE
        with transaction.atomic():
            collection, before = make_room(
                owner, target, self.size, sum(batch.count for batch in self.unread)
            )
            for batch in self.unread:
                batch.collection, batch.first = collection, batch.first + before
                if is_small:
                    batch.due_at = timezone.now() + batches.RETRY_AFTER
            UnreadBatch.objects.bulk_create(self.unread, batch_size=50)
        for batch in self.unread if is_small else ():
            batches.read(batch)
        return collection


def stored_size(tags: dict[str, str], moves: str, notes: dict[str, Any], note: str) -> int:
    text = " ".join([*tags, *tags.values(), moves, json.dumps(notes, cls=CompactEncoder), note])
    return len(text.encode()) + _BYTES_FOR_A_ROW


def size_of(game: ImportedGame) -> int:
    return stored_size(game.tags, game.moves, game.notes, game.note)


def lock(owner: Visitor, collection_id: str) -> Collection:
    """Call it in a transaction, before changing the games of a collection."""
    if not (
        collection := Collection.objects.owned_by(owner).select_for_update().filter(id=collection_id).first()
    ):
        raise RefusedError("not_found", "That collection has been deleted, or is not yours.")
    collection.changed_at = timezone.now()
    return collection


def make_room(owner: Visitor, target: Collection, size: int, games: int) -> tuple[Collection, int]:
    """In the owner's collection, which may be new. Also gives the number that the games come after."""
    require_room(owner, target, size, games)
    if target._state.adding:
        target.user_id, target.guest = owner.user_id, owner.guest
    else:
        target = lock(owner, target.id)
    before = target.last_number
    target.size, target.game_count, target.last_number = (
        target.size + size,
        target.game_count + games,
        before + games,
    )
    target.save()
    return target, before


def require_room(owner: Visitor, target: Collection, size: int, games: int = 0) -> None:
    if games and target.last_number + games > MOST_GAMES:
        raise RefusedError(
            "too_many_imports", f"A collection takes {MOST_GAMES:,} games in all. Start another."
        )
    if not settings.RATE_LIMITS:
        return
    kept = Collection.objects.owned_by(owner).aggregate(count=Count("id"), size=Sum("size", default=0))
    most = allowance_of(owner).bytes_kept
    if target._state.adding and kept["count"] >= MOST_COLLECTIONS:
        reason = f"You have {kept['count']} collections, and can keep {MOST_COLLECTIONS}."
    elif size > 0 and kept["size"] + size > most:
        reason = f"This would take your library past the {most // MEGABYTE} MB that you can keep."
    else:
        return
    raise RefusedError("too_many_imports", f"{reason} Delete a collection to make room.")


def expired() -> QuerySet[Collection]:
    long_ago = timezone.now() - GUEST_COLLECTION_LIFE
    return Collection.objects.filter(user=None, is_public=False, changed_at__lte=long_ago)


def delete(collection_id: str) -> None:
    """In steps, so that moves need not wait. It expires first, so a job finishes what a crash cuts short."""
    collection = Collection.objects.filter(id=collection_id)
    with transaction.atomic():
        collection.update(
            user=None, guest="", is_public=False, changed_at=timezone.now() - GUEST_COLLECTION_LIFE
        )
        UnreadBatch.objects.filter(collection_id=collection_id).delete()
    index.drop_in_steps(listings.index_name(collection_id))
    games = ImportedGame.objects.filter(collection_id=collection_id)
    while some := list(games.values_list("id", flat=True)[:_GAMES_DELETED_AT_ONCE]):
        ImportedGame.objects.filter(id__in=some).only("id").delete()
        index.pause()
    collection.delete()
