"""From a file's names for the squares to ours."""

import re
from functools import lru_cache
from typing import NamedTuple

from games.engine.board import Board, Position
from games.engine.pdn.tokens import SQUARE
from games.engine.rulesets import Ruleset

Path = tuple[int, ...]

_SQUARE = re.compile(SQUARE)


class View(NamedTuple):
    """How the file sees the board. By default its numbers are the ruleset's, and Red starts on rank 1."""

    ruleset: Ruleset
    turned: bool = False
    # Left for right, as on an Italian or Spanish board.
    mirrored: bool = False


def uses_letters(written: list[str]) -> bool:
    return bool(written) and written[0][0].isalpha()


@lru_cache(maxsize=2048)
def path_of(move: str, view: View) -> Path:
    return tuple(_square(name, view) for name in _SQUARE.findall(move))


def _square(name: str, view: View) -> int:
    board = view.ruleset.board
    if not name.isdigit():
        column = ord(name[0].lower()) - ord("a")
        number = board.square_at.get(
            (int(name[1]) - 1, board.size - 1 - column if view.mirrored else column), 0
        )
    elif (number := int(name)) in board.squares and view.mirrored:
        number = _mirror(number, board)
    return len(board.squares) + 1 - number if view.turned and number in board.squares else number


def mirrored(position: Position, board: Board) -> Position:
    """From a FEN whose numbers are those of a mirrored board."""
    groups = position.red, position.black, position.kings
    return Position(position.turn, *(frozenset(_mirror(one, board) for one in group) for group in groups))


def _mirror(square: int, board: Board) -> int:
    row, place = divmod(square - 1, in_a_row := board.size // 2)
    return in_a_row * (row + 1) - place
