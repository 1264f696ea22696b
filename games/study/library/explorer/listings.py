"""How a collection's games are indexed."""

from collections.abc import Iterable

from games.study.library.explorer import index
from games.study.library.explorer.terms import Fact, Listing
from games.study.models import ImportedGame


def change_for(games: Iterable[ImportedGame]) -> index.Change:
    return index.Change.of({game.number: _listing(game) for game in games})


def _listing(game: ImportedGame) -> Listing:
    facts = {
        Fact.SET_UP: game.is_problem,
        Fact.ANNOTATED: game.notes,
        Fact.FAULT: game.error,
        Fact.WARNING: game.warnings,
    }
    return Listing(
        # A game of another kind has no position here.
        ruleset=None if game.is_refused else game.rules,
        fen=game.start_fen,
        moves=game.moves.split(),
        keys=game.keys,
        result=game.tags.get("Result", ""),
        year=game.year,
        names=game.names,
        facts=[fact for fact, holds in facts.items() if holds],
    )
