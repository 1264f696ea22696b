"""The name of a game's opening, in a ruleset that has names."""

from collections.abc import Sequence
from functools import cache, lru_cache

from games.engine.game import Game
from games.engine.rulesets import Draws, Ruleset

# Men move only forward, so no other order of moves takes longer to reach a named position.
_LONGEST = max(len(moves.split()) for ruleset in Ruleset for moves in ruleset.opening_names.values())


def name_of(ruleset: str, start_fen: str | None, moves: Sequence[str]) -> str | None:
    """That of the latest named position that the game has passed through, by whatever order of moves."""
    return _name_after(ruleset, start_fen, tuple(moves[:_LONGEST]))


@cache
def named_positions(ruleset: str) -> dict[str, str]:
    """The name of each, by its FEN."""
    names = Ruleset(ruleset).opening_names
    return {_fens(ruleset, None, moves.split())[-1]: name for name, moves in names.items()}


@lru_cache(8192)
def _name_after(ruleset: str, start_fen: str | None, moves: tuple[str, ...]) -> str | None:
    names = named_positions(ruleset)
    fens = _fens(ruleset, start_fen, moves) if names else []
    return next((names[fen] for fen in reversed(fens) if fen in names), None)


def _fens(ruleset: str, start_fen: str | None, moves: Sequence[str]) -> list[str]:
    game = Game(ruleset, Draws.NONE, start_fen)
    for move in moves:
        game.play(move)
    return [state.fen for state in game.states]
