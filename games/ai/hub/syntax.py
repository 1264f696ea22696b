"""The protocol's lines, positions, moves and scores as text."""

import math
import re
from collections.abc import Mapping

from games.ai.scores import MAN, Score
from games.engine import Move, MoveError, Position, Ruleset, Side, State
from games.engine.errors import quote

Arguments = Mapping[str, str]

_ARGUMENT = re.compile(r'([^\s="]+)(?:\s*=\s*(?:"([^"]*)"?|(\S*)))?')
# In men. A win in n turns is the first, less n hundredths.
_WIN, _WIN_OF_UNKNOWN_LENGTH = 100, 80


class HubError(ValueError):
    """It is sent to the GUI, and the engine goes on."""


def read_line(line: str) -> tuple[str, Arguments]:
    command, *rest = line.split(maxsplit=1) or [""]
    return command, {name: quoted or bare for name, quoted, bare in _ARGUMENT.findall("".join(rest))}


def write_line(command: str, **arguments: object) -> str:
    return " ".join([command, *(f"{name}={_quoted(str(value))}" for name, value in arguments.items())])


def _quoted(value: str) -> str:
    # The protocol cannot escape a quote.
    return value if re.fullmatch(r'[^\s="]+', value) else '"{}"'.format(value.replace('"', "'"))


def read_number(name: str, text: str, lowest: float = -math.inf, highest: float = math.inf) -> float:
    try:
        number = float(text)
    except ValueError:
        number = math.nan
    if not math.isfinite(number):
        raise HubError(f"{name} must be a number, not {quote(text)}.")
    if not lowest <= number <= highest:
        span = f"{lowest} or more" if highest == math.inf else f"from {lowest} to {highest}"
        raise HubError(f"{name} must be {span}, not {quote(text)}.")
    return number


def read_position(text: str, ruleset: Ruleset) -> Position:
    squares, sides = ruleset.board.squares, {letter: side for side, letter in ruleset.fen_letters.items()}
    if len(text) != len(squares) + 1:
        raise HubError(
            f"A position of {ruleset} has {len(squares) + 1} characters: W or B for the side to move, "
            f"and one for each square. This has {len(text)}."
        )
    if text[0] not in sides:
        raise HubError(f"A position begins with W or B for the side to move, not {quote(text[0])}.")
    pieces: dict[Side, set[int]] = {side: set() for side in Side}
    kings = set()
    for square, letter in zip(squares, text[1:], strict=True):
        if letter not in "wbWBe":
            raise HubError(f"Square {square} holds {quote(letter)}. It must be w, b, W, B or e.")
        if side := sides.get(letter.upper()):
            pieces[side].add(square)
            if letter.isupper() or square in ruleset.board.crowning_row[side]:
                kings.add(square)
    return Position(
        sides[text[0]], frozenset(pieces[Side.RED]), frozenset(pieces[Side.BLACK]), frozenset(kings)
    )


def write_move(move: Move) -> str:
    """A capture gives its two ends, and then the pieces that it takes."""
    return ("x" if move.captured else "-").join(map(str, (move.origin, move.target, *sorted(move.captured))))


def read_move(text: str, state: State) -> Move:
    squares = [int(number) for number in re.findall("[0-9]{1,3}", text)]
    for move in state.legal_moves:
        if squares[:2] == [move.origin, move.target] and sorted(squares[2:]) == sorted(move.captured):
            return move
    try:
        # Someone at a terminal may type it as players do.
        return state.find_move(text)
    except MoveError as error:
        legal = " ".join(dict.fromkeys(map(write_move, state.legal_moves[:20]))) or "none"
        raise HubError(f"{quote(text)} is not legal in {state.fen}. The legal moves are: {legal}") from error


def write_score(score: Score) -> str:
    men = score / MAN
    if score.result:
        men = score.result * (_WIN_OF_UNKNOWN_LENGTH if score.turns is None else _WIN - score.turns / MAN)
    return f"{men:z.2f}"
