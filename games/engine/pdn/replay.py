"""Finds the moves that a game's text means. Where a short capture fits several routes, later moves decide."""

import re
from dataclasses import dataclass
from functools import lru_cache

from games.engine import moves, notation
from games.engine.board import SQUARE_AT, SQUARES, Move, Position, Side
from games.engine.errors import IllegalMoveError
from games.engine.pdn.budget import RIVAL, Budget, OverBudgetError
from games.engine.pdn.kinds import TEN_BY_TEN, other_game
from games.engine.pdn.scanner import SQUARE
from games.engine.rulesets import Ruleset

_SQUARE = re.compile(SQUARE)
_TOO_MANY_ROUTES = "has too many capture routes to try in a file this size. Import the game by itself."

Path = tuple[int, ...]


@dataclass(slots=True)
class _Reading:
    """One way to read the text so far. Rival readings share their past."""

    position: Position
    # The move that led here, its place in the text, and the reading before it.
    last: "tuple[Move, int, _Reading] | None" = None

    def history(self) -> list[tuple[Move, int]]:
        played, reading = [], self
        while reading.last:
            move, at, reading = reading.last
            played.append((move, at))
        return played[::-1]

    def moves(self) -> list[Move]:
        return [move for move, _ in self.history()]


def replay(start: Position, ruleset: Ruleset, written: list[str], budget: Budget) -> tuple[list[Move], str]:
    """The moves, and what stopped them, if anything did."""
    paths = _paths(written, start, ruleset)
    if any(33 <= square <= 50 for path in paths[:12] for square in path):
        raise other_game(TEN_BY_TEN)
    # For each place in the text, the readings that reach it.
    ahead = {0: [_Reading(start)]}
    while (at := min(ahead)) < len(paths):
        current = _distinct(ahead.pop(at))
        try:
            budget.spend(RIVAL * (len(current) - 1))
            for reading in current:
                for move, used in _meanings(paths, at, reading.position, ruleset, budget):
                    after = _Reading(reading.position.after(move), (move, at, reading))
                    ahead.setdefault(at + used, []).append(after)
        except OverBudgetError:
            if len(current) > 1:
                return _ambiguity(current, start, written)
            played = current[0].moves()
            return played, f"{_name(len(played), start, written[at])} {_TOO_MANY_ROUTES}"
        if not ahead:
            played, why = current[0].moves(), _why(paths[at], current[0].position, ruleset, budget)
            return played, f"{_name(len(played), start, written[at])} is illegal. {why}".rstrip()
    endings = _distinct(ahead[at])
    return (endings[0].moves(), "") if len(endings) == 1 else _ambiguity(endings, start, written)


def _distinct(readings: list[_Reading]) -> list[_Reading]:
    """The first to reach each position."""
    if len(readings) == 1:
        return readings
    firsts: dict[Position, _Reading] = {}
    for reading in readings:
        firsts.setdefault(reading.position, reading)
    return list(firsts.values())


def _paths(written: list[str], start: Position, ruleset: Ruleset) -> list[Path]:
    # Letters run from Red's left in some programs, and from Black's in others.
    turned = False
    if written and not moves.can_move(_path(written[0], False)[0], start, ruleset):
        turned = moves.can_move(_path(written[0], True)[0], start, ruleset)
    return [_path(text, turned) for text in written]


@lru_cache(maxsize=2048)
def _path(text: str, turned: bool) -> Path:
    def square(name: str) -> int:
        if name.isdigit():
            return int(name)
        number = SQUARE_AT.get((int(name[1]) - 1, ord(name[0].lower()) - ord("a")), 0)
        return 33 - number if turned and number else number

    return tuple(map(square, _SQUARE.findall(text)))


def _meanings(
    paths: list[Path], at: int, position: Position, ruleset: Ruleset, budget: Budget
) -> list[tuple[Move, int]]:
    """Each move that the text may mean here, with how many written moves it takes up."""
    path = paths[at]
    legal = moves.moves_from(path[0], position, ruleset, budget.spend)
    # Some programs write each hop of a chain as a move of its own.
    joined, used, begun = path, 1, legal
    while begun := [move for move in begun if move.path[: len(joined)] == joined]:
        if begun[0].path == joined:
            return [(begun[0], used)]
        if at + used == len(paths) or paths[at + used][0] != joined[-1]:
            break
        joined, used = joined + paths[at + used][1:], used + 1
    return [(move, 1) for move in legal if _is_short_for(path, move)]


def _is_short_for(path: Path, move: Move) -> bool:
    between = iter(move.path[1:-1])
    return move.target == path[-1] and all(square in between for square in path[1:-1])


def _ambiguity(rivals: list[_Reading], start: Position, written: list[str]) -> tuple[list[Move], str]:
    one, other = rivals[0].history(), rivals[-1].history()
    index = next(index for index, (a, b) in enumerate(zip(one, other, strict=False)) if a[0] != b[0])
    (move, at), (rival, _) = one[index], other[index]
    name = _name(index, start, written[at])
    return rivals[0].moves()[:index], f"{name} is ambiguous. Write {move} or {rival}."


def _name(played: int, start: Position, text: str) -> str:
    return f"move {move_number(played, start.turn)}, {''.join(text.split())[:40]},"


def move_number(played: int, first_mover: Side) -> int:
    """As printed: each number covers Red's move and Black's reply."""
    skipped = 1 if first_mover is Side.BLACK else 0
    return (played + skipped) // 2 + 1


def _why(path: Path, position: Position, ruleset: Ruleset, budget: Budget) -> str:
    if not all(square in SQUARES for square in path):
        return "It names a square that is not in play."
    try:
        legal = moves.legal_moves(position, ruleset, budget.spend)
        notation.find_move(path, position, legal)
    except IllegalMoveError as error:
        return str(error) if legal else "The game was already over."
    except OverBudgetError:
        pass
    return ""
