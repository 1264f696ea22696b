"""Saving, changing and deleting one game of a collection.

A page names its draft at random, and counts each change to it as a revision: together they are a version.
Each change names the versions that it was made from, so two tabs cannot overwrite each other.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta

from django.db import IntegrityError, transaction
from django.urls import resolve

from accounts.identity.visitors import Visitor
from accounts.limits import receipts
from accounts.limits.throttle import Client
from accounts.preferences import languages
from games.study.library import storage
from games.study.library.explorer import index
from games.study.library.refusals import LibraryRefusal
from games.study.models import Collection, ImportedGame

# Longer than a browser keeps an untouched draft.
_RECEIPT_LIFE = timedelta(days=60)


@dataclass(frozen=True)
class Change:
    """Who makes it, the version that it gives the game, and those of other drafts that it was made from."""

    owner: Visitor
    client: Client
    version: str
    # With commas between them. A new game replaces nothing, not even one that was never changed.
    replaces: str | None = None


def split_version(version: str) -> tuple[str, int]:
    """Its draft and its revision. A game that was never changed has the empty version."""
    found = re.fullmatch(r"(.+)-([0-9]{1,10})", version)
    return (found[1], int(found[2])) if found else (version, 0)


def _includes(version: str, other: str) -> bool:
    """It is the other, or was made from it, so it can replace the other with nothing lost."""
    (draft, revision), (other_draft, other_revision) = split_version(version), split_version(other)
    return draft == other_draft and revision >= other_revision


def save(change: Change, target: Collection, sent: ImportedGame) -> ImportedGame:
    """A draft makes one game. If it has made it already, because an answer was lost, that game is changed."""
    key = receipts.key_for("draft", split_version(change.version)[0])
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

    return apply(change, ImportedGame(**resolve(languages.localised(location)).kwargs), edit)


@transaction.atomic
def apply(change: Change, game: ImportedGame, edit: Callable[[ImportedGame], None]) -> ImportedGame:
    """A request that is repeated, or that a later one has overtaken, changes nothing."""
    collection, game = _lock(change.owner, game)
    if _includes(game.version, change.version):
        return game
    replaced = [] if change.replaces is None else change.replaces.split(",")
    if not any(_includes(one, game.version) for one in (change.version, *replaced)):
        raise LibraryRefusal.OTHER_TAB.error()
    size = storage.size_of(game)
    edit(game)
    growth = storage.size_of(game) - size
    storage.require_room(change.owner, collection, growth)
    storage.count_volume(change.client, growth, collection.size)
    game.version = change.version
    game.save()
    collection.grow(growth)
    index.Change({game.number: game}).store(collection.index_name)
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
    index.Change({game.number: None}).store(collection.index_name)
    game.delete()


def _add(change: Change, target: Collection, game: ImportedGame) -> None:
    size = storage.size_of(game)
    collection = storage.make_room(change.owner, target, size, 1)
    storage.count_volume(change.client, size, collection.size - size)
    game.collection, game.number, game.version = collection, collection.last_number, change.version
    game.save()
    index.Change({game.number: game}).store(collection.index_name)


def _lock(owner: Visitor, game: ImportedGame) -> tuple[Collection, ImportedGame]:
    collection = storage.lock(owner, game.collection_id)
    if stored := collection.games.filter(number=game.number).first():
        return collection, stored
    raise LibraryRefusal.NO_GAME.error()
