"""Positions and moves as text."""

import re
from collections.abc import Sequence

from games.engine.board import CROWNING_ROW, SQUARE_AT, SQUARES, Move, Position, Side
from games.engine.errors import AmbiguousMoveError, FenError, IllegalMoveError, MalformedMoveError, quote

# Books call the first mover Black and the second White. This is the one place that translates.
BOOK_NAME = {Side.RED: "Black", Side.BLACK: "White"}
_LETTER = {side: name[0] for side, name in BOOK_NAME.items()}
_SIDE = {letter: side for side, letter in _LETTER.items()}

_FEN_EXAMPLE = "B:W21,22,K30:B1,K9"
_FEN_WRAPPER = re.compile(r"\[?(?:FEN[:=]?)?[\"“”']?(.*?)[\"“”']?\]?")
# Some sites add the count of quiet turns and the move's number.
_FEN_COUNTER = re.compile(r"[HF][0-9]{1,4}")
_FEN_LETTERS = re.compile(r"K?([A-H])([1-8])")
_FEN_SQUARES = re.compile(r"K?([0-9]{1,3})(?:[-–]K?([0-9]{1,3}))?")
_SEPARATOR = re.compile(r"\s*[-–xX×:]\s*")


def write_fen(position: Position) -> str:
    def listing(side: Side) -> str:
        squares = sorted(position.pieces(side))
        return _LETTER[side] + ",".join(f"K{s}" if s in position.kings else str(s) for s in squares)

    return f"{_LETTER[position.turn]}:{listing(Side.BLACK)}:{listing(Side.RED)}"


def read_fen(text: str) -> Position:
    position, faults = salvage_fen(text)
    if faults:
        raise FenError(faults[0])
    return position


def salvage_fen(text: str) -> tuple[Position, list[str]]:
    """The position without its bad squares, and what is wrong with each. Raises if it is no FEN at all."""
    turn, *listings = _fen_fields(text)
    if turn not in (*_SIDE, "?") or sorted(listing[:1] for listing in listings) != ["B", "W"]:
        raise FenError(
            f"{quote(text)} is not a FEN position. Give the side to move, then each side's squares, "
            f"like {_FEN_EXAMPLE}."
        )
    owners: dict[int, Side] = {}
    kings, faults = set(), []
    for listing in listings:
        side = _SIDE[listing[0]]
        for item in listing[1:].removesuffix(",").split(",") if listing[1:] else ():
            try:
                for square in _read_squares(item):
                    if square in owners:
                        raise FenError(f"Square {square} holds two pieces.")
                    owners[square] = side
                    if item.startswith("K") or square in CROWNING_ROW[side]:
                        kings.add(square)
            except FenError as error:
                faults.append(str(error))
    red = frozenset(square for square, side in owners.items() if side is Side.RED)
    return Position(_SIDE.get(turn, Side.RED), red, frozenset(owners) - red, frozenset(kings)), faults


def says_who_moves(fen: str) -> bool:
    return _fen_fields(fen)[0] != "?"


def _fen_fields(text: str) -> list[str]:
    compact = "".join(text.upper().split())
    if wrapped := _FEN_WRAPPER.fullmatch(compact):
        compact = wrapped[1]
    turn, *rest = compact.removesuffix(".").removesuffix(":").split(":")
    listings = [listing for listing in rest if not _FEN_COUNTER.fullmatch(listing)]
    # py-draughts has written an extra first field, before the side to move.
    has_extra_field = len(listings) == 3 and turn in _SIDE and listings[0] in _SIDE
    return listings if has_extra_field else [turn, *listings]


def _read_squares(item: str) -> range:
    if lettered := _FEN_LETTERS.fullmatch(item):
        # As in every game that uses letters, a1 is in the corner of the side that the books call White.
        square = SQUARE_AT.get((8 - int(lettered[2]), ord("H") - ord(lettered[1])))
        if square is None:
            raise FenError(
                f"{quote(item.removeprefix('K').lower())} is a light square, where no piece can stand."
            )
        return range(square, square + 1)
    if not (found := _FEN_SQUARES.fullmatch(item)):
        raise FenError(f"{quote(item)} is not a square. Write 11 for a man and K11 for a king.")
    first, last = int(found[1]), int(found[2] or found[1])
    for end in (first, last):
        if end not in SQUARES:
            raise FenError(f"There is no square {end}: they run from 1 to 32.")
    if last < first:
        raise FenError(f"The range {first}-{last} runs backward.")
    return range(first, last + 1)


def read_path(text: str) -> tuple[int, ...]:
    """The squares that a move's text names."""
    parts = _SEPARATOR.split(text.strip())
    if len(parts) < 2 or not all(re.fullmatch("[0-9]{1,2}", part) for part in parts):
        raise MalformedMoveError(f"{quote(text)} is not a move. Write the squares, like 11-15 or 2x9x18.")
    path = tuple(map(int, parts))
    for square in path:
        if square not in SQUARES:
            raise MalformedMoveError(f"There is no square {square}: they run from 1 to 32.")
    return path


def moves_fitting(path: tuple[int, ...], legal: Sequence[Move]) -> list[Move]:
    """The move with this whole path, or else those that it is the short form of."""
    whole = [move for move in legal if move.path == path]
    return whole or [move for move in legal if (move.origin, move.target) == path]


def find_move(path: tuple[int, ...], position: Position, legal: Sequence[Move]) -> Move:
    fitting = moves_fitting(path, legal)
    if not fitting:
        raise IllegalMoveError(_why_illegal(path, position, legal))
    if len(fitting) > 1:
        routes = " or ".join(map(str, fitting))
        raise AmbiguousMoveError(f"More than one route leads there. Choose {routes}.")
    return fitting[0]


def _why_illegal(path: tuple[int, ...], position: Position, legal: Sequence[Move]) -> str:
    if path[0] not in position.pieces(position.turn):
        return f"{position.turn.title()} is to move, and has no piece on {path[0]}."
    if any(move.path[: len(path)] == path for move in legal):
        return f"That capture must go on from {path[-1]}."
    if legal and legal[0].captured:
        return "A capture is on offer, so you must take one."
    return f"The piece on {path[0]} cannot move to {path[-1]} that way."
