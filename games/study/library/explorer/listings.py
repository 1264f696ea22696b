"""How a collection's games are indexed."""

import re
from collections.abc import Iterable

from django.db import transaction

from games.study.library.explorer import index
from games.study.library.explorer.terms import Fact, Listing
from games.study.models import Collection, GameIndex, ImportedGame

_YEAR = re.compile(r"(?<!\d)(?:1[5-9]|20)\d\d")


def index_name(collection_id: str) -> str:
    return f"collection:{collection_id}"


def year_of(game: ImportedGame) -> int:
    """Many files give it only in the name of the event."""
    found = _YEAR.search(f"{game.tags.get('Date', '')} {game.tags.get('Event', '')}")
    return int(found[0]) if found else 0


def change_for(games: Iterable[ImportedGame]) -> index.Change:
    return index.Change.of({game.number: _listing(game) for game in games})


def _listing(game: ImportedGame) -> Listing:
    facts = {
        Fact.SET_UP: game.is_problem,
        Fact.ANNOTATED: game.notes,
        Fact.FAULT: game.error,
        Fact.REMARK: game.note,
    }
    return Listing(
        # A game of another kind has no position here.
        ruleset=None if game.is_refused else game.ruleset,
        fen=game.start_fen,
        moves=game.moves.split(),
        result=game.tags.get("Result", ""),
        year=year_of(game),
        names=game.names,
        facts=[fact for fact, holds in facts.items() if holds],
    )


def ensure_indexed(collection: Collection) -> None:
    while not collection.is_indexed:
        index_some(collection)


def index_next() -> bool:
    """A step for any collection whose index an upgrade has dropped. False if there is none."""
    if collection := Collection.objects.filter(is_indexed=False).first():
        index_some(collection)
    return collection is not None


def index_some(collection: Collection) -> None:
    """The next segment of a collection that is not indexed. The index's bookmark says which that is."""
    name = index_name(collection.id)
    bookmark = GameIndex.objects.filter(name=name).values_list("bookmark", flat=True).first() or {}
    first = bookmark.get("next", 0)
    segment = collection.games.filter(number__gte=first, number__lt=first + index.SEGMENT)
    games = list(segment.all())
    change = change_for(games)
    with transaction.atomic():
        waiting = Collection.objects.filter(id=collection.id, is_indexed=False)
        if not (latest := waiting.select_for_update().first()):
            collection.is_indexed = True  # Another request has finished it, or it has been deleted.
        # If a game has changed meanwhile, the next step works the segment out again.
        elif dict(segment.values_list("number", "version")) == {game.number: game.version for game in games}:
            change.store(name)
            GameIndex.objects.filter(name=name, bookmark=bookmark).update(
                bookmark={"next": first + index.SEGMENT}
            )
            collection.is_indexed = first + index.SEGMENT > latest.last_number
            waiting.update(is_indexed=collection.is_indexed)
