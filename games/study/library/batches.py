"""Replays an import's games, a batch at a time.

The batches are rows, so a crash loses nothing and any server can read any of them.
"""

import json
import time
import zlib
from collections.abc import Iterator
from dataclasses import replace
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import F, Sum
from django.utils import timezone

from games.engine.pdn.reader import WrittenGame, read_game
from games.study.explorer import listings
from games.study.models import Collection, CompactEncoder, ImportedGame, UnreadBatch

# A batch takes about 50 ms, of which a few are its transaction.
TURNS_A_BATCH = 2_000
# Storing a game takes as long as replaying this many turns.
_TURNS_FOR_A_ROW = 15
# If its server dies, a batch waits this long for another.
RETRY_AFTER = timedelta(seconds=10)


def make(games: list[WrittenGame]) -> list[UnreadBatch]:
    """Not yet saved, nor in a collection."""
    return [
        UnreadBatch(
            place=place,
            first=group[0].number,
            count=len(group),
            packed=zlib.compress(json.dumps(list(map(vars, group)), cls=CompactEncoder).encode()),
        )
        for place, group in enumerate(_grouped(games))
    ]


def _grouped(games: list[WrittenGame]) -> Iterator[list[WrittenGame]]:
    group, turns = [], 0
    for game in games:
        group.append(game)
        turns += game.size + _TURNS_FOR_A_ROW
        if turns >= TURNS_A_BATCH:
            yield group
            group, turns = [], 0
    if group:
        yield group


def read_next() -> bool:
    """Reads a batch of the import that has had the fewest read, so a small file never waits for a big one.

    False if none was waiting.
    """
    now = timezone.now()
    due = UnreadBatch.objects.filter(due_at__lte=now)
    if not (batch := due.order_by("place", "id").first()):
        return False
    # Postponed first, so that other servers pass it by, and one that fails blocks no other.
    if due.filter(id=batch.id).update(due_at=now + RETRY_AFTER):
        read(batch)
    return True


def read(batch: UnreadBatch) -> None:
    games = replay(batch)
    change = listings.change_for(games)
    with transaction.atomic():
        # Deleting a collection takes the same lock, so it cannot miss these games.
        is_kept = Collection.objects.select_for_update().filter(id=batch.collection_id).exists()
        if is_kept and UnreadBatch.objects.filter(id=batch.id).delete()[0]:
            ImportedGame.objects.bulk_create(games)
            change.store(listings.index_name(batch.collection_id))


def replay(batch: UnreadBatch) -> list[ImportedGame]:
    """Not yet saved."""
    games = []
    for number, fields in enumerate(batch.games, start=batch.first):
        games.append(_replayed(batch, number, fields))
        time.sleep(0)  # Otherwise a move would wait each time that it needs the interpreter's lock.
    return games


def _replayed(batch: UnreadBatch, number: int, fields: dict[str, Any]) -> ImportedGame:
    record = read_game(replace(WrittenGame(**fields), number=number))
    return ImportedGame.of(record, collection_id=batch.collection_id, number=number)


def games_unread(collection: Collection) -> int:
    return collection.unread.aggregate(games=Sum("count"))["games"] or 0


def find_game(collection_id: str, number: int) -> ImportedGame | None:
    """A game whose turn has not come is replayed now, and not saved."""
    # Batches first: one that is read in between has left its games.
    holding = UnreadBatch.objects.filter(
        collection_id=collection_id, first__lte=number, first__gt=number - F("count")
    )
    for batch in holding:
        return _replayed(batch, number, batch.games[number - batch.first])
    return ImportedGame.objects.filter(collection_id=collection_id, number=number).first()
