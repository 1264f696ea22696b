"""Positions and moves as text."""

import re
from string import ascii_lowercase

from games.engine.board import Position, Side
from games.engine.errors import FenError, MalformedMoveError, quote
from games.engine.messages import Message, Sentence, gettext_noop
from games.engine.rulesets import Ruleset

_FEN_EXAMPLE = "B:W21,22,K30:B1,K9"
_FEN_WRAPPER = re.compile(r"\[?(?:FEN[:=]?)?[\"“”']?(.*?)[\"“”']?\]?")
# Some sites add the count of quiet turns and the move's number.
_FEN_COUNTER = re.compile(r"[HF][0-9]{1,4}")
_FEN_SQUARES = re.compile(r"K?([0-9]{1,3})(?:[-–]K?([0-9]{1,3}))?")
_SEPARATOR = re.compile(r"\s*[-–x×:]\s*")
_LABEL = re.compile("[a-j](?:10|[1-9])")
_LETTERED_MOVE = re.compile(f"{_LABEL.pattern}(?:(?:{_SEPARATOR.pattern})?{_LABEL.pattern})+")
_SHORT_MOVE = re.compile(f"([a-j])(?:{_SEPARATOR.pattern})?({_LABEL.pattern})")
_CYRILLIC_LOOKALIKES = str.maketrans("\u0430\u0441\u0435\u0445", "acex")


class FenFault(Sentence):
    NOT_FEN = gettext_noop(
        "{text} is not a FEN position. Give the side to move, then each side's squares, like {example}."
    )
    TWO_PIECES = gettext_noop("Square {square} holds two pieces.")
    LIGHT_SQUARE = gettext_noop("{text} is a light square, where no piece can stand.")
    NOT_A_SQUARE = gettext_noop("{text} is not a square. Write 11 for a man and K11 for a king.")
    NO_SQUARE = gettext_noop("There is no square {square}: they run from 1 to {last}.")
    OTHER_BOARD = gettext_noop(
        "There is no square {square}: they run from 1 to {last}. "
        "It is a square of {other:label}, but these rules are {ruleset:title}."
    )
    OFF_THE_BOARD = gettext_noop(
        "{text} is not a square: {ruleset:title} rules use a board of {size}×{size}."
    )
    BACKWARD_RANGE = gettext_noop("The range {first}-{last} runs backward.")


class MoveFault(Sentence):
    NOT_TEXT = gettext_noop("A move is text, like {step}, or a Move.")
    NOT_A_MOVE = gettext_noop("{text} is not a move. Write the squares, like {step} or {capture}.")
    NOT_LETTERED = gettext_noop(
        "{text} is not a move in {ruleset:title} rules, which number the squares. "
        "Write it like {step} or {capture}."
    )
    GAME_OVER = gettext_noop("The game is over.")
    AMBIGUOUS = gettext_noop("More than one route leads there. Choose {routes:or}.")
    NO_PIECE = gettext_noop("{side} is to move, and has no piece on {square}.")
    NO_PIECE_ON_FILE = gettext_noop("{side} is to move, and has no piece on the {file} file.")
    NO_PIECE_ON_NUMBER = gettext_noop(
        "{side} is to move, and has no piece on {number}, which is {square} in {ruleset:title} rules."
    )
    OTHER_OPENING = gettext_noop(
        "{fault} That is a first move of {other:label}, but these rules are {ruleset:title}."
    )
    UNFINISHED = gettext_noop("That capture must go on from {square}.")
    CAPTURE_ENDS = gettext_noop("That capture ends on {square}.")
    MUST_CAPTURE = gettext_noop("A capture is on offer, so you must take one.")
    OUT_OF_REACH = gettext_noop("The piece on {origin} cannot move to {target} that way.")
    # Each of the rest has the name of its `Priority` or `Rule`.
    MOST_PIECES = gettext_noop("You must take the most pieces. Play {routes:or}.")
    BY_A_KING = gettext_noop("You must capture with a king. Play {routes:or}.")
    MOST_KINGS = gettext_noop("You must take the most kings. Play {routes:or}.")
    KINGS_EARLIEST = gettext_noop("You must take a king as early as you can. Play {routes:or}.")
    LAND_TO_CAPTURE = gettext_noop("A king must land where it can capture again. Play {routes:or}.")
    MAN_TAKES_KING = gettext_noop("In {ruleset:title} rules, a man cannot capture a king.")
    BACKWARD_CAPTURE = gettext_noop("In {ruleset:title} rules, a man cannot capture backward.")
    CROWNING_ENDS_TURN = gettext_noop("In {ruleset:title} rules, the move ends when a man is crowned.")
    KINGS_STEP = gettext_noop("In {ruleset:title} rules, a king moves one square at a time.")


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
                        raise FenError(FenFault.TWO_PIECES(square=ruleset.spelling.label(square)))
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
                raise FenError(_no_square(end, ruleset))
        if last < first:
            raise FenError(FenFault.BACKWARD_RANGE(first=first, last=last))
        return range(first, last + 1)
    label = item.removeprefix("K").lower()
    if not _LABEL.fullmatch(label):
        raise FenError(FenFault.NOT_A_SQUARE(text=quote(item)))
    if not (square := ruleset.lettered_squares.get(label)):
        raise FenError(_no_lettered_square(label, ruleset))
    return range(square, square + 1)


def _no_square(square: int, ruleset: Ruleset) -> Message:
    last = ruleset.board.squares[-1]
    if other := next((other for other in Ruleset if square in other.board.squares), None):
        return FenFault.OTHER_BOARD(square=square, last=last, ruleset=ruleset, other=other)
    return FenFault.NO_SQUARE(square=square, last=last)


def read_path(text: str, ruleset: Ruleset) -> tuple[int, ...]:
    """The squares that a move's text names, by number or as the ruleset's players write them."""
    plain = _in_latin(text)
    parts, lettered = _SEPARATOR.split(plain), _LETTERED_MOVE.fullmatch(plain)
    if lettered and ruleset.notation.letters:
        parts = [str(_lettered_square(label, ruleset)) for label in _LABEL.findall(lettered[0])]
    if len(parts) < 2 or not all(re.fullmatch("[0-9]{1,2}", part) for part in parts):
        step, capture = ruleset.notation.examples
        if (lettered or _SHORT_MOVE.fullmatch(plain)) and not ruleset.notation.letters:
            fault = MoveFault.NOT_LETTERED(text=quote(text), ruleset=ruleset, step=step, capture=capture)
            raise MalformedMoveError(fault)
        raise MalformedMoveError(MoveFault.NOT_A_MOVE(text=quote(text), step=step, capture=capture))
    path = tuple(map(int, parts))
    for square in path:
        if square not in ruleset.board.squares:
            raise MalformedMoveError(_no_square(square, ruleset))
    return path


def _in_latin(text: str) -> str:
    return text.strip().lower().translate(_CYRILLIC_LOOKALIKES)


def _lettered_square(label: str, ruleset: Ruleset) -> int:
    if square := ruleset.lettered_squares.get(label):
        return square
    raise MalformedMoveError(_no_lettered_square(label, ruleset))


def _no_lettered_square(label: str, ruleset: Ruleset) -> Message:
    size = ruleset.board.size
    if ascii_lowercase.index(label[0]) < size and int(label[1:]) <= size:
        return FenFault.LIGHT_SQUARE(text=quote(label))
    return FenFault.OFF_THE_BOARD(text=quote(label), ruleset=ruleset, size=size)


def read_short_move(text: str, ruleset: Ruleset) -> tuple[str, int] | None:
    """For text like cd4: the letter of the square that the piece leaves, and the square that it reaches."""
    short = _SHORT_MOVE.fullmatch(_in_latin(text)) if ruleset.notation.letters else None
    return (short[1], _lettered_square(short[2], ruleset)) if short else None
