"""The board's geometry, and the values that stand on it."""

from dataclasses import dataclass
from enum import StrEnum

SQUARES = range(1, 33)
PIECES_A_SIDE = 12


class Side(StrEnum):
    RED = "red"
    BLACK = "black"

    @property
    def opponent(self) -> "Side":
        return Side.BLACK if self is Side.RED else Side.RED


# (rows, columns) as Red sees the board: rows count up from Red's edge, columns from the left.
Direction = tuple[int, int]
FORWARD: dict[Side, tuple[Direction, ...]] = {
    Side.RED: ((1, 1), (1, -1)),
    Side.BLACK: ((-1, 1), (-1, -1)),
}
DIRECTIONS = FORWARD[Side.RED] + FORWARD[Side.BLACK]
CROWNING_ROW = {Side.RED: frozenset(range(29, 33)), Side.BLACK: frozenset(range(1, 5))}


def coordinates(square: int) -> tuple[int, int]:
    """A square's row and column, from Red's bottom left corner (square 4)."""
    row, place = divmod(square - 1, 4)
    return row, 6 - 2 * place + row % 2


SQUARE_AT = {coordinates(square): square for square in SQUARES}


def _diagonal(square: int, direction: Direction) -> tuple[int, ...]:
    row, column = coordinates(square)
    places = ((row + steps * direction[0], column + steps * direction[1]) for steps in range(1, 8))
    return tuple(SQUARE_AT[place] for place in places if place in SQUARE_AT)


# The squares from each square to the edge, nearest first.
DIAGONALS = {square: {way: _diagonal(square, way) for way in DIRECTIONS} for square in SQUARES}


@dataclass(frozen=True, slots=True, order=True)
class Move:
    """One whole turn: the starting square and every landing square, and the pieces jumped."""

    path: tuple[int, ...]
    captured: tuple[int, ...] = ()

    @property
    def origin(self) -> int:
        return self.path[0]

    @property
    def target(self) -> int:
        return self.path[-1]

    def __str__(self) -> str:
        return ("x" if self.captured else "-").join(map(str, self.path))


@dataclass(frozen=True, slots=True)
class Position:
    """Who is to move, the squares of each side, and which of those hold kings."""

    turn: Side
    red: frozenset[int]
    black: frozenset[int]
    kings: frozenset[int] = frozenset()

    @property
    def piece_count(self) -> int:
        return len(self.red) + len(self.black)

    def pieces(self, side: Side) -> frozenset[int]:
        return self.red if side is Side.RED else self.black

    def after(self, move: Move) -> "Position":
        """The position that a legal move leads to."""
        movers = self.pieces(self.turn) - {move.origin} | {move.target}
        others = self.pieces(self.turn.opponent).difference(move.captured)
        kings = self.kings.difference((move.origin, *move.captured))
        if move.origin in self.kings or move.target in CROWNING_ROW[self.turn]:
            kings |= {move.target}
        if self.turn is Side.RED:
            return Position(Side.BLACK, movers, others, kings)
        return Position(Side.RED, others, movers, kings)


START = Position(Side.RED, red=frozenset(range(1, 13)), black=frozenset(range(21, 33)))
