"""Saving, changing and deleting one game of a collection.

Each change names the versions that it may replace, so two tabs cannot overwrite each other.
"""

from collections.abc import Callable, Container

from django.db import transaction
from django.db.models import F

from accounts.visitors import Visitor
from games.engine import pdn
from games.errors import RefusedError
from games.study.explorer import index, listings
from games.study.library import storage
from games.study.models import Collection, ImportedGame


def add(owner: Visitor, target: Collection, record: pdn.Record, version: str) -> ImportedGame:
    """A request that is sent again, with the same `version`, adds nothing."""
    with transaction.atomic():
        latest = ImportedGame.objects.filter(
            collection__in=storage.own(owner), number=F("collection__last_number")
        )
        if saved := latest.filter(version=version).first():
            return saved
        game = ImportedGame.of(record, version=version)
        game.collection, before = storage.make_room(owner, target, storage.size_of(game), 1)
        game.number = before + 1
        game.save()
        listings.change_for([game]).store(listings.index_name(game.collection_id))
    return game


@transaction.atomic
def change(
    owner: Visitor,
    game: ImportedGame,
    edit: Callable[[ImportedGame], None],
    replaces: Container[str],
    version: str,
) -> None:
    collection, game = _lock(owner, game)
    if game.version == version:
        return
    if game.version not in replaces:
        raise RefusedError("conflict", "This game has been changed in another tab.")
    size = storage.size_of(game)
    edit(game)
    growth = storage.size_of(game) - size
    storage.require_room(owner, collection, growth)
    game.version, collection.size = version, max(0, collection.size + growth)
    game.save()
    collection.save()
    listings.change_for([game]).store(listings.index_name(collection.id))


@transaction.atomic
def delete(owner: Visitor, game: ImportedGame) -> None:
    collection, game = _lock(owner, game)
    collection.size = max(0, collection.size - storage.size_of(game))
    collection.game_count -= 1
    collection.save()
    index.Change.of({game.number: None}).store(listings.index_name(collection.id))
    game.delete()


def _lock(owner: Visitor, game: ImportedGame) -> tuple[Collection, ImportedGame]:
    collection = storage.lock(owner, game.collection_id)
    if stored := collection.games.filter(number=game.number).first():
        return collection, stored
    raise RefusedError("not_found", "That game has been deleted, or its file is still being read.")
