"""Finds the moves that a game's text means. Where a short capture fits several routes, later moves decide."""

from dataclasses import dataclass

from games.engine import moves, notation
from games.engine.board import SQUARES, Move, Position, Side
from games.engine.errors import IllegalMoveError
from games.engine.pdn.budget import RIVAL, Budget, OverBudgetError
from games.engine.pdn.squares import Path, View, path_of
from games.engine.rulesets import Ruleset

_TOO_MANY_ROUTES = "has too many capture routes to try in a file this size. Import the game by itself."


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


@dataclass(frozen=True)
class Replayed:
    moves: list[Move]
    # For each move, its place in the text.
    places: list[int]
    # What stopped the replay, if anything did.
    fault: str = ""
    # If that was an illegal move: its squares, and the position.
    illegal: tuple[Path, Position] | None = None
    # How many of the written moves were used.
    used: int = 0


def replay(
    start: Position, ruleset: Ruleset, written: list[str], view: View, budget: Budget, ply: int = 0
) -> Replayed:
    """`ply` counts the turns since Red's move 1, so that a fault is given its printed number."""
    paths = [path_of(text, view) for text in written]

    def stopped(
        history: list[tuple[Move, int]], at: int, why: str = "", illegal: tuple[Path, Position] | None = None
    ) -> Replayed:
        fault = why and f"move {move_number(ply + len(history))}, {''.join(written[at].split())[:40]}, {why}"
        return Replayed([move for move, _ in history], [place for _, place in history], fault, illegal, at)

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
                return stopped(*_ambiguity(current))
            return stopped(current[0].history(), at, _TOO_MANY_ROUTES)
        if not ahead:
            position = current[0].position
            why = f"is illegal. {_why(paths[at], position, ruleset, budget)}".rstrip()
            return stopped(current[0].history(), at, why, (paths[at], position))
    endings = _distinct(ahead[at])
    return stopped(endings[0].history(), at) if len(endings) == 1 else stopped(*_ambiguity(endings))


def _distinct(readings: list[_Reading]) -> list[_Reading]:
    """The first to reach each position."""
    if len(readings) == 1:
        return readings
    firsts: dict[Position, _Reading] = {}
    for reading in readings:
        firsts.setdefault(reading.position, reading)
    return list(firsts.values())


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
    return [(move, 1) for move in legal if is_short_for(path, move)]


def is_short_for(path: Path, move: Move) -> bool:
    between = iter(move.path[1:-1])
    return move.target == path[-1] and all(square in between for square in path[1:-1])


def _ambiguity(rivals: list[_Reading]) -> tuple[list[tuple[Move, int]], int, str]:
    one, other = rivals[0].history(), rivals[-1].history()
    index = next(index for index, (a, b) in enumerate(zip(one, other, strict=False)) if a[0] != b[0])
    (move, at), (rival, _) = one[index], other[index]
    return one[:index], at, f"is ambiguous. Write {move} or {rival}."


def first_ply(start: Position) -> int:
    return int(start.turn is Side.BLACK)


def move_number(ply: int) -> int:
    """As printed: each number covers Red's move and Black's reply."""
    return ply // 2 + 1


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
