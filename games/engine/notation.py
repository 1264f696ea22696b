"""Positions and moves as text."""

import re
from collections.abc import Sequence

from games.engine.board import Move, Position, Side
from games.engine.errors import AmbiguousMoveError, FenError, IllegalMoveError, MalformedMoveError, quote
from games.engine.messages import Message, Sentence, SideName, gettext_noop
from games.engine.rulesets import Ruleset

_FEN_EXAMPLE = "B:W21,22,K30:B1,K9"
_FEN_WRAPPER = re.compile(r"\[?(?:FEN[:=]?)?[\"“”']?(.*?)[\"“”']?\]?")
# Some sites add the count of quiet turns and the move's number.
_FEN_COUNTER = re.compile(r"[HF][0-9]{1,4}")
_FEN_LETTERS = re.compile(r"K?([A-J])([1-9]|10)")
_FEN_SQUARES = re.compile(r"K?([0-9]{1,3})(?:[-–]K?([0-9]{1,3}))?")
_SEPARATOR = re.compile(r"\s*[-–xX×:]\s*")


class FenFault(Sentence):
    NOT_FEN = gettext_noop(
        "{text} is not a FEN position. Give the side to move, then each side's squares, like {example}."
    )
    TWO_PIECES = gettext_noop("Square {square} holds two pieces.")
    LIGHT_SQUARE = gettext_noop("{text} is a light square, where no piece can stand.")
    NOT_A_SQUARE = gettext_noop("{text} is not a square. Write 11 for a man and K11 for a king.")
    NO_SQUARE = gettext_noop("There is no square {square}: they run from 1 to {last}.")
    BACKWARD_RANGE = gettext_noop("The range {first}-{last} runs backward.")


class MoveFault(Sentence):
    NOT_TEXT = gettext_noop("A move is text, like {step}, or a Move.")
    NOT_A_MOVE = gettext_noop("{text} is not a move. Write the squares, like {step} or {capture}.")
    GAME_OVER = gettext_noop("The game is over.")
    AMBIGUOUS = gettext_noop("More than one route leads there. Choose {routes:or}.")
    NO_PIECE = gettext_noop("{side} is to move, and has no piece on {square}.")
    UNFINISHED = gettext_noop("That capture must go on from {square}.")
    MUST_CAPTURE = gettext_noop("A capture is on offer, so you must take one.")
    OUTRANKED = gettext_noop("These rules say which capture you must take. Choose {routes:or}.")
    OUT_OF_REACH = gettext_noop("The piece on {origin} cannot move to {target} that way.")


def write_fen(position: Position, ruleset: Ruleset) -> str:
    def listing(side: Side) -> str:
        squares = sorted(position.pieces(side))
        return letters[side] + ",".join(f"K{s}" if s in position.kings else str(s) for s in squares)

    letters = ruleset.fen_letters
    black, white = sorted(map(listing, letters))
    return f"{letters[position.turn]}:{white}:{black}"


def read_fen(text: str, ruleset: Ruleset) -> Position:
    position, faults = salvage_fen(text, ruleset)
    if faults:
        raise FenError(faults[0])
    return position


def salvage_fen(text: str, ruleset: Ruleset) -> tuple[Position, list[Message]]:
    """The position without its bad squares, and what is wrong with each. Raises if it is no FEN at all."""
    turn, *listings = _fen_fields(text)
    sides = {letter: side for side, letter in ruleset.fen_letters.items()}
    if turn not in (*sides, "?") or sorted(listing[:1] for listing in listings) != ["B", "W"]:
        raise FenError(FenFault.NOT_FEN(text=quote(text), example=_FEN_EXAMPLE))
    owners: dict[int, Side] = {}
    kings, faults = set(), []
    for listing in listings:
        side = sides[listing[0]]
        crowning_row = ruleset.board.crowning_row[side]
        for item in listing[1:].removesuffix(",").split(",") if listing[1:] else ():
            try:
                for square in _read_squares(item, ruleset):
                    if square in owners:
                        raise FenError(FenFault.TWO_PIECES(square=square))
                    owners[square] = side
                    if item.startswith("K") or square in crowning_row:
                        kings.add(square)
            except FenError as error:
                faults.append(error.message)
    red = frozenset(square for square, side in owners.items() if side is Side.RED)
    return Position(sides.get(turn, Side.RED), red, frozenset(owners) - red, frozenset(kings)), faults


def says_who_moves(fen: str) -> bool:
    return _fen_fields(fen)[0] != "?"


def _fen_fields(text: str) -> list[str]:
    compact = "".join(text.upper().split())
    if wrapped := _FEN_WRAPPER.fullmatch(compact):
        compact = wrapped[1]
    turn, *rest = compact.removesuffix(".").removesuffix(":").split(":")
    listings = [listing for listing in rest if not _FEN_COUNTER.fullmatch(listing)]
    # py-draughts has written an extra first field, before the side to move.
    has_extra_field = len(listings) == 3 and {turn, listings[0]} <= {"B", "W"}
    return listings if has_extra_field else [turn, *listings]


def _read_squares(item: str, ruleset: Ruleset) -> range:
    board = ruleset.board
    if found := _FEN_SQUARES.fullmatch(item):
        first, last = int(found[1]), int(found[2] or found[1])
        for end in (first, last):
            if end not in board.squares:
                raise FenError(FenFault.NO_SQUARE(square=end, last=board.squares[-1]))
        if last < first:
            raise FenError(FenFault.BACKWARD_RANGE(first=first, last=last))
        return range(first, last + 1)
    lettered = _FEN_LETTERS.fullmatch(item)
    if not lettered or max(ord(lettered[1]) - ord("A") + 1, int(lettered[2])) > board.size:
        raise FenError(FenFault.NOT_A_SQUARE(text=quote(item)))
    label = item.removeprefix("K").lower()
    if not (square := ruleset.lettered_squares.get(label)):
        raise FenError(FenFault.LIGHT_SQUARE(text=quote(label)))
    return range(square, square + 1)


def read_path(text: str, ruleset: Ruleset) -> tuple[int, ...]:
    """The squares that a move's text names, by number or as the ruleset's players write them."""
    parts = _SEPARATOR.split(text.strip())
    if ruleset.notation.letters:
        parts = [str(ruleset.lettered_squares.get(part.lower(), part)) for part in parts]
    if len(parts) < 2 or not all(re.fullmatch("[0-9]{1,2}", part) for part in parts):
        step, capture = ruleset.notation.examples
        raise MalformedMoveError(MoveFault.NOT_A_MOVE(text=quote(text), step=step, capture=capture))
    path, squares = tuple(map(int, parts)), ruleset.board.squares
    for square in path:
        if square not in squares:
            raise MalformedMoveError(FenFault.NO_SQUARE(square=square, last=squares[-1]))
    return path


def find_move(path: tuple[int, ...], position: Position, legal: Sequence[Move], ruleset: Ruleset) -> Move:
    """The move with this whole path, or else the only one that it is the short form of."""
    whole = [move for move in legal if move.path == path]
    fitting = whole or [move for move in legal if (move.origin, move.target) == path]
    if not fitting:
        raise IllegalMoveError(_why_illegal(path, position, legal, ruleset))
    if len(fitting) > 1:
        raise AmbiguousMoveError(MoveFault.AMBIGUOUS(routes=fitting))
    return fitting[0]


def _why_illegal(
    path: tuple[int, ...], position: Position, legal: Sequence[Move], ruleset: Ruleset
) -> Message:
    origin, target = ruleset.spelling.label(path[0]), ruleset.spelling.label(path[-1])
    if path[0] not in position.pieces(position.turn):
        return MoveFault.NO_PIECE(side=SideName(ruleset, position.turn), square=origin)
    if any(move.path[: len(path)] == path for move in legal):
        return MoveFault.UNFINISHED(square=target)
    if legal and legal[0].captured:
        return MoveFault.OUTRANKED(routes=legal) if ruleset.capture_priority else MoveFault.MUST_CAPTURE()
    return MoveFault.OUT_OF_REACH(origin=origin, target=target)
