"""From a file's names for the squares to ours."""

import re
from functools import lru_cache
from typing import NamedTuple

from games.engine.board import SQUARE_AT, SQUARES, Position
from games.engine.pdn.tokens import SQUARE

Path = tuple[int, ...]

_SQUARE = re.compile(SQUARE)


class View(NamedTuple):
    """How the file sees the board. By default Red starts on 1 to 12, or on the ranks 1 to 3."""

    turned: bool = False
    # Left for right, as on an Italian or Spanish board.
    mirrored: bool = False


@lru_cache(maxsize=2048)
def path_of(move: str, view: View) -> Path:
    return tuple(_square(name, view) for name in _SQUARE.findall(move))


def _square(name: str, view: View) -> int:
    if not name.isdigit():
        column = ord(name[0].lower()) - ord("a")
        number = SQUARE_AT.get((int(name[1]) - 1, 7 - column if view.mirrored else column), 0)
    elif (number := int(name)) in SQUARES and view.mirrored:
        number = _mirror(number)
    return 33 - number if view.turned and number in SQUARES else number


def mirrored(position: Position) -> Position:
    """From a FEN whose numbers are those of a mirrored board."""
    groups = position.red, position.black, position.kings
    return Position(position.turn, *(frozenset(map(_mirror, squares)) for squares in groups))


def _mirror(square: int) -> int:
    row, place = divmod(square - 1, 4)
    return 4 * row + 4 - place
