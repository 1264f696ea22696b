"""Saving, changing and deleting one game of a collection.

Each change names the versions that it was made from, so two tabs cannot overwrite each other.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import timedelta

from django.db import IntegrityError, transaction
from django.urls import resolve

from accounts.identity.visitors import Visitor
from accounts.limits import receipts
from accounts.limits.throttle import Client
from games.study.library import storage
from games.study.library.explorer import index, listings
from games.study.library.refusals import LibraryRefusal
from games.study.library.versions import Version
from games.study.library.volume import count_volume
from games.study.models import Collection, ImportedGame

# Longer than a browser keeps an untouched draft.
_RECEIPT_LIFE = timedelta(days=60)


@dataclass(frozen=True)
class Change:
    """Who makes it, the version that it gives the game, and those of other drafts that it was made from."""

    owner: Visitor
    client: Client
    version: Version
    replaces: Sequence[Version] = ()


def save(change: Change, target: Collection, sent: ImportedGame) -> ImportedGame:
    """A draft makes one game. If it has made it already, because an answer was lost, that game is changed."""
    key = receipts.key_for("draft", change.version.draft)
    if not (location := receipts.find(key)):
        try:
            with transaction.atomic():
                _add(change, target, sent)
                receipts.store(key, sent.get_absolute_url(), _RECEIPT_LIFE)
            return sent
        except IntegrityError:
            # A copy of the request may have got there first.
            if not (location := receipts.find(key)):
                raise

    def edit(game: ImportedGame) -> None:
        replace_moves(game, sent)
        game.tags = sent.tags

    return apply(change, ImportedGame(**resolve(location).kwargs), edit)


@transaction.atomic
def apply(change: Change, game: ImportedGame, edit: Callable[[ImportedGame], None]) -> ImportedGame:
    """A request that is repeated, or that a later one has overtaken, changes nothing."""
    collection, game = _lock(change.owner, game)
    stored = Version.parse(game.version)
    if stored.includes(change.version):
        return game
    if not any(version.includes(stored) for version in (change.version, *change.replaces)):
        raise LibraryRefusal.OTHER_TAB.error()
    size = storage.size_of(game)
    edit(game)
    growth = storage.size_of(game) - size
    storage.require_room(change.owner, collection, growth)
    count_volume(change.client, growth, collection.size)
    game.version = str(change.version)
    game.save()
    collection.grow(growth)
    listings.change_for([game]).store(collection.index_name)
    return game


def replace_moves(game: ImportedGame, sent: ImportedGame) -> None:
    """With their comments, marks and variations."""
    if (game.ruleset, game.start_fen) != (sent.ruleset, sent.start_fen):
        raise LibraryRefusal.OTHER_START.error()
    if game.moves != sent.moves:
        game.error = ""  # It was about the old main line.
    game.moves, game.notes = sent.moves, sent.notes


@transaction.atomic
def delete(owner: Visitor, game: ImportedGame) -> None:
    collection, game = _lock(owner, game)
    collection.grow(-storage.size_of(game), games=-1)
    index.Change.of({game.number: None}).store(collection.index_name)
    game.delete()


def _add(change: Change, target: Collection, game: ImportedGame) -> None:
    size = storage.size_of(game)
    collection = storage.make_room(change.owner, target, size, 1)
    count_volume(change.client, size, collection.size - size)
    game.collection, game.number, game.version = collection, collection.last_number, str(change.version)
    game.save()
    listings.change_for([game]).store(collection.index_name)


def _lock(owner: Visitor, game: ImportedGame) -> tuple[Collection, ImportedGame]:
    collection = storage.lock(owner, game.collection_id)
    if stored := collection.games.filter(number=game.number).first():
        return collection, stored
    raise LibraryRefusal.NO_GAME.error()
