"""The referee's positions and moves as the integers that the kernels work on.

A set of squares is a bitboard with an unused bit after every eight squares, so that every diagonal
step is a shift by 4 or 5. The board is always turned so that the side to move heads for the high bits.
"""

from collections.abc import Iterable

from games.engine import Move, Position, Side

_SQUARES = range(1, 33)
TOP_BIT = 34
_RED_BIT = {square: square - 1 + (square - 1) // 8 for square in _SQUARES}
_BIT = {Side.RED: _RED_BIT, Side.BLACK: {square: TOP_BIT - bit for square, bit in _RED_BIT.items()}}

# A move packs its target's bit number, its origin's, and the bitboard of the pieces that it takes.
BIT_NUMBER = 63
ORIGIN_SHIFT = 6
CAPTURED_SHIFT = 12
ROUTE = (1 << CAPTURED_SHIFT) - 1


def bitboard(squares: Iterable[int], mover: Side = Side.RED) -> int:
    return sum(1 << _BIT[mover][square] for square in squares)


BOARD = bitboard(_SQUARES)
HOME_ROW = bitboard(range(1, 5))
FAR_ROW = bitboard(range(29, 33))


def encode_position(position: Position) -> tuple[int, int, int]:
    """The mover's pieces, the enemy's, and the kings of both."""
    mover = position.turn
    return (
        bitboard(position.pieces(mover), mover),
        bitboard(position.pieces(mover.opponent), mover),
        bitboard(position.kings, mover),
    )


def encode_move(move: Move, mover: Side) -> int:
    """Routes that take the same pieces between the same squares share one code."""
    captured = bitboard(move.captured, mover)
    return captured << CAPTURED_SHIFT | _BIT[mover][move.origin] << ORIGIN_SHIFT | _BIT[mover][move.target]
