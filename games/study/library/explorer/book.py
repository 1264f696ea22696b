"""The engine's opening book, which the explorer has even where it has no games."""

from collections.abc import Callable
from typing import Any

from games.ai import book
from games.engine import Move, State, openings

_FOLLOWING = 4


def rows(state: State, may_help: Callable[[str], bool]) -> list[dict[str, Any]]:
    """Each of its moves, the opening that it names, and how the book goes on. `may_help` takes a FEN."""

    def moves_at(reached: State) -> list[Move]:
        return book.moves_for(reached) if may_help(reached.fen) else []

    def row(move: Move) -> dict[str, Any]:
        reached, line = state.after(move), list[str]()
        opening = openings.named_positions(state.ruleset).get(reached.fen)
        while len(line) < _FOLLOWING and (replies := moves_at(reached)):
            line.append(str(replies[0]))
            reached = reached.after(replies[0])
        return {"move": str(move), "opening": opening, "line": line}

    return [row(move) for move in moves_at(state)]
