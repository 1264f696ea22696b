"""Replays an import's games, a batch at a time.

The batches are rows, so a crash loses nothing and any server can read any of them.
"""

import json
import time
from collections.abc import Iterator
from datetime import timedelta

from django.db import transaction
from django.db.models import F, Sum
from django.utils import timezone

from games.engine import pdn
from games.engine.pdn.record import START_FEN
from games.study.models import CompactEncoder, ImportedGame, UnreadBatch, Upload

# A batch takes about 50 ms, of which a few are its transaction.
TURNS_A_BATCH = 2_000
# Storing a game takes as long as replaying this many turns.
_TURNS_FOR_A_ROW = 15
# If its server dies, a batch waits this long for another.
RETRY_AFTER = timedelta(seconds=10)


def make(upload: Upload, games: list[pdn.WrittenGame]) -> list[UnreadBatch]:
    """Not yet saved."""
    return [
        UnreadBatch(
            upload=upload,
            place=place,
            first=group[0].number,
            count=len(group),
            games=json.dumps(list(map(vars, group)), cls=CompactEncoder),
        )
        for place, group in enumerate(_grouped(games))
    ]


def _grouped(games: list[pdn.WrittenGame]) -> Iterator[list[pdn.WrittenGame]]:
    group, turns = [], 0
    for game in games:
        group.append(game)
        turns += len(game.moves) + _TURNS_FOR_A_ROW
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
        _store(batch, replay(batch))
    return True


def replay(batch: UnreadBatch) -> list[ImportedGame]:
    """Not yet saved."""
    games = []
    for fields in json.loads(batch.games):
        games.append(_replayed(batch, pdn.WrittenGame(**fields)))
        time.sleep(0)  # Otherwise a move would wait 5 ms each time that it needs the interpreter's lock.
    return games


def _replayed(batch: UnreadBatch, written: pdn.WrittenGame) -> ImportedGame:
    record = pdn.read_game(written)
    return ImportedGame(
        upload_id=batch.upload_id,
        number=written.number,
        tags=record.tags,
        ruleset=record.ruleset,
        fen="" if record.fen == START_FEN else record.fen,
        moves=" ".join(map(str, record.moves)),
        error=record.error or "",
        note=record.note,
    )


@transaction.atomic
def _store(batch: UnreadBatch, games: list[ImportedGame]) -> None:
    # `uploads.delete` takes the same lock, so it cannot miss these games.
    is_kept = Upload.objects.select_for_update().filter(id=batch.upload_id).exists()
    if is_kept and UnreadBatch.objects.filter(id=batch.id).delete()[0]:
        ImportedGame.objects.bulk_create(games)


def games_unread(upload: Upload) -> int:
    return upload.unread.aggregate(games=Sum("count"))["games"] or 0


def find_game(upload_id: str, number: int) -> ImportedGame | None:
    """A game whose turn has not come is replayed now, and not saved."""
    # Batches first: one that is read in between has left its games.
    holding = UnreadBatch.objects.filter(
        upload_id=upload_id, first__lte=number, first__gt=number - F("count")
    )
    for batch in holding:
        return _replayed(batch, pdn.WrittenGame(**json.loads(batch.games)[number - batch.first]))
    return ImportedGame.objects.filter(upload_id=upload_id, number=number).first()
