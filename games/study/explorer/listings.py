"""How a collection's games are indexed."""

import re
from collections.abc import Iterable

from django.db import transaction

from games.study.explorer import index
from games.study.explorer.terms import Fact, Listing
from games.study.models import Collection, ImportedGame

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
    """For one that was stored before there was a search. It has at most 5,000 games."""
    if collection.is_indexed:
        return
    waiting = Collection.objects.filter(id=collection.id, is_indexed=False)
    first = 0
    while first <= collection.last_number:
        if not (seen := waiting.first()):
            return
        change = change_for(collection.games.filter(number__gte=first, number__lt=first + index.SEGMENT))
        with transaction.atomic():
            # If a game has been edited meanwhile, the segment is worked out again.
            if waiting.select_for_update().filter(changed_at=seen.changed_at).exists():
                change.store(index_name(collection.id))
                first += index.SEGMENT
    Collection.objects.filter(id=collection.id).update(is_indexed=True)
    collection.is_indexed = True
