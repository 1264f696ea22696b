"""Finds the moves that a game's text means. Where a short capture fits several routes, later moves decide."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from games.engine import moves, notation
from games.engine.board import SQUARE_AT, SQUARES, Move, Position, Side
from games.engine.errors import IllegalMoveError
from games.engine.pdn.kinds import TEN_BY_TEN, other_game
from games.engine.pdn.scanner import SQUARE
from games.engine.rulesets import Ruleset

# A bound on the readings kept alive at once keeps the time linear.
_MOST_READINGS = 32
_SQUARE = re.compile(SQUARE)

Path = tuple[int, ...]


@dataclass(frozen=True, slots=True)
class _Step:
    """A move, linked to those before it, so that rival readings share their past."""

    move: Move
    written: int
    before: "_Step | None"


def replay(start: Position, ruleset: Ruleset, written: list[str]) -> tuple[list[Move], str]:
    """The moves, and what stopped them, if anything did."""
    paths = _paths(written, start, ruleset)
    if any(33 <= square <= 50 for path in paths[:12] for square in path):
        raise other_game(TEN_BY_TEN)
    # For each place in the text, the positions that could stand there.
    readings: defaultdict[int, dict[Position, _Step | None]] = defaultdict(dict)
    readings[0][start] = None
    while (at := min(readings)) < len(paths):
        current = readings.pop(at)
        if len(current) > _MOST_READINGS:
            return _ambiguity(list(current.values()), start, written)
        for position, last in current.items():
            for move, used in _meanings(paths, at, position, ruleset):
                readings[at + used].setdefault(position.after(move), _Step(move, at, last))
        if not readings:
            position, last = next(iter(current.items()))
            played = [step.move for step in _steps(last)]
            return (
                played,
                f"{_name(len(played), start, written[at])} is illegal. {_why(paths[at], position, ruleset)}",
            )
    endings = list(readings[at].values())
    return (
        ([step.move for step in _steps(endings[0])], "")
        if len(endings) == 1
        else _ambiguity(endings, start, written)
    )


def _paths(written: list[str], start: Position, ruleset: Ruleset) -> list[Path]:
    def square(name: str, turned: bool) -> int:
        if name.isdigit():
            return int(name)
        number = SQUARE_AT.get((int(name[1]) - 1, ord(name[0].lower()) - ord("a")), 0)
        return 33 - number if turned and number else number

    # Letters run from Red's left in some programs, and from Black's in others.
    first = _SQUARE.findall(written[0])[0] if written else "0"
    turned = not moves.moves_from(square(first, False), start, ruleset)
    turned = turned and bool(moves.moves_from(square(first, True), start, ruleset))
    return [tuple(square(name, turned) for name in _SQUARE.findall(text)) for text in written]


def _meanings(paths: list[Path], at: int, position: Position, ruleset: Ruleset) -> Iterator[tuple[Move, int]]:
    """Each move that the text may mean here, with how many written moves it takes up."""
    path = paths[at]
    legal = moves.moves_from(path[0], position, ruleset)
    # Some programs write each hop of a chain as a move of its own.
    joined, used = path, 1
    while any(len(move.path) > len(joined) and move.path[: len(joined)] == joined for move in legal):
        if at + used == len(paths) or paths[at + used][0] != joined[-1]:
            break
        joined, used = joined + paths[at + used][1:], used + 1
    if whole := [move for move in legal if move.path == joined]:
        yield whole[0], used
        return
    for move in legal:
        between = iter(move.path[1:-1])
        if move.target == path[-1] and all(square in between for square in path[1:-1]):
            yield move, 1


def _steps(last: _Step | None) -> list[_Step]:
    steps = []
    while last:
        steps.append(last)
        last = last.before
    return steps[::-1]


def _ambiguity(rivals: list[_Step | None], start: Position, written: list[str]) -> tuple[list[Move], str]:
    one, other = _steps(rivals[0]), _steps(rivals[-1])
    index = next(index for index, (a, b) in enumerate(zip(one, other, strict=False)) if a.move != b.move)
    name = _name(index, start, written[one[index].written])
    return [
        step.move for step in one[:index]
    ], f"{name} is ambiguous. Write {one[index].move} or {other[index].move}."


def _name(played: int, start: Position, text: str) -> str:
    return f"move {move_number(played, start.turn)}, {''.join(text.split())[:40]},"


def move_number(played: int, first_mover: Side) -> int:
    """As printed: each number covers Red's move and Black's reply."""
    skipped = 1 if first_mover is Side.BLACK else 0
    return (played + skipped) // 2 + 1


def _why(path: Path, position: Position, ruleset: Ruleset) -> str:
    if not all(square in SQUARES for square in path):
        return "It names a square that is not in play."
    legal = moves.legal_moves(position, ruleset)
    try:
        notation.find_move(path, position, legal)
    except IllegalMoveError as error:
        return str(error) if legal else "The game was already over."
    return ""
