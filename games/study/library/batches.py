"""Replays an import's games, a batch at a time.

The batches are rows, so a crash loses nothing and any server can read any of them.
"""

import time
from datetime import timedelta

from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.utils import timezone

from games.engine import tree
from games.engine.pdn.reader import read_game
from games.engine.pdn.record import WrittenGame
from games.study.library import storage
from games.study.library.explorer import index
from games.study.library.explorer.terms import position_key
from games.study.models import Collection, ImportedGame, Scan, UnreadBatch

# A batch takes about 50 ms, of which a few are its transaction.
TURNS_A_BATCH = 2_000
# Storing a game takes as long as replaying this many turns.
_TURNS_FOR_A_ROW = 15
# If its server dies, a batch waits this long for another.
RETRY_AFTER = timedelta(seconds=10)
# How the version of a game begins if it has been read again, and not edited since.
READ_AGAIN = "read-"
_PLACE = ["collection", "number"]
_READ_FIELDS = ["tags", "ruleset", "fen", "moves", "notes", "error", "warnings", "source", "version"]


def turns_in(game: WrittenGame) -> int:
    """The work of replaying and storing it."""
    return tree.from_json(game.moves, game.notes).size + _TURNS_FOR_A_ROW


def make(games: list[WrittenGame], *, first: int, place: int) -> list[UnreadBatch]:
    """Not yet saved, nor in a collection."""
    made: list[UnreadBatch] = []
    start = turns = 0
    for end, game in enumerate(games, start=1):
        turns += turns_in(game)
        if turns >= TURNS_A_BATCH or end == len(games):
            count, packed = end - start, UnreadBatch.pack(games[start:end])
            made.append(UnreadBatch(place=place + len(made), first=first + start, count=count, packed=packed))
            start, turns = end, 0
    return made


def due() -> QuerySet[UnreadBatch]:
    return UnreadBatch.objects.filter(scan=None, due_at__lte=timezone.now(), collection__is_deleted=False)


def take(row: UnreadBatch | Scan) -> bool:
    """Postpones it, so that other servers pass it by, and one that fails blocks no other."""
    now = timezone.now()
    return bool(type(row).objects.filter(id=row.id, due_at__lte=now).update(due_at=now + RETRY_AFTER))


def read_next() -> bool:
    """Reads a batch of the import that has had the fewest read, so a small file never waits for a big one.

    False if none was waiting.
    """
    if not (batch := due().order_by("place", "id").first()):
        return False
    if take(batch):
        read(batch)
    return True


def read(batch: UnreadBatch) -> None:
    games = replay(batch)
    change, sizes = index.Change(games), {number: storage.size_of(game) for number, game in games.items()}
    # Games that are being read again have rows, which are what they have counted for.
    counted = 0 if batch.version else sum(map(storage.expected_size, batch.games))
    with transaction.atomic():
        # Edits and deletions take the same lock.
        collection = Collection.objects.select_for_update().filter(id=batch.collection_id).first()
        if not (collection and UnreadBatch.objects.filter(id=batch.id).delete()[0]):
            return
        if batch.version:
            is_unedited = Q(version="") | Q(version__startswith=READ_AGAIN)
            replaced = list(collection.games.filter(is_unedited, number__in=games))
            counted = sum(map(storage.size_of, replaced))
            if len(replaced) < len(games):
                games = {old.number: games[old.number] for old in replaced}
                change = index.Change(games)
        # A row that is there already is updated, since solved exercises point to it.
        ImportedGame.objects.bulk_create(
            games.values(), update_conflicts=True, unique_fields=_PLACE, update_fields=_READ_FIELDS
        )
        change.store(collection.index_name)
        collection.grow(sum(sizes[number] for number in games) - counted)


def replay(batch: UnreadBatch) -> dict[int, ImportedGame]:
    """By number, and not yet saved."""
    return {game.number: _replayed(batch, game) for game in batch.games}


def _replayed(batch: UnreadBatch, written: WrittenGame) -> ImportedGame:
    time.sleep(0)  # Otherwise a move would wait each time that it needs the interpreter's lock.
    record = read_game(written)
    game = ImportedGame.of(record, collection_id=batch.collection_id, number=written.number)
    game.version, game.keys = batch.version, [position_key(record.ruleset, one) for one in record.positions]
    return game


def find_game(collection_id: str, number: int) -> ImportedGame | None:
    """A game whose turn has not come is replayed now, and not saved."""
    # Batches first: one that is read in between has left its games.
    for batch in _unread_with(collection_id, number):
        return _replayed(batch, batch.games[number - batch.first])
    games = ImportedGame.objects.filter(collection_id=collection_id, collection__is_deleted=False)
    return games.filter(number=number).first()


def store_game(collection_id: str, number: int) -> None:
    """Reads a game's batch out of turn, so that it has a row to change or delete."""
    for batch in _unread_with(collection_id, number):
        read(batch)


def _unread_with(collection_id: str, number: int) -> QuerySet[UnreadBatch]:
    unread = UnreadBatch.objects.filter(collection_id=collection_id, collection__is_deleted=False)
    return unread.filter(scan=None, version="", first__lte=number, first__gt=number - F("count"))
