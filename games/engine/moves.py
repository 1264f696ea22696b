"""How pieces move and capture."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from games.engine.board import DIAGONALS, DIRECTIONS, FORWARD, Direction, Move, Position
from games.engine.rulesets import Ruleset

# From each square, in any direction: the square that a short jump passes over, and where it lands.
_JUMPS = {square: [run[:2] for run in runs.values() if len(run) > 1] for square, runs in DIAGONALS.items()}


def legal_moves(position: Position, ruleset: Ruleset) -> list[Move]:
    """Every move of the side to move, in order of path. Capturing is compulsory."""
    moves = _captures(position, ruleset) or _steps(position.pieces(position.turn), position, ruleset)
    return sorted(moves, key=lambda move: move.path)


def moves_from(square: int, position: Position, ruleset: Ruleset) -> list[Move]:
    """The legal moves of one piece, which are quicker to find than all of them."""
    if square not in position.pieces(position.turn):
        return []
    moves = _captures(position, ruleset) or _steps([square], position, ruleset)
    return sorted((move for move in moves if move.origin == square), key=lambda move: move.path)


def _steps(squares: Iterable[int], position: Position, ruleset: Ruleset) -> list[Move]:
    occupied, forward, kings_reach = position.red | position.black, FORWARD[position.turn], _reach(ruleset)
    moves = []
    for square in squares:
        directions, reach = (DIRECTIONS, kings_reach) if square in position.kings else (forward, 1)
        for direction in directions:
            for target in DIAGONALS[square][direction][:reach]:
                if target in occupied:
                    break
                moves.append(Move((square, target)))
    return moves


def _reach(ruleset: Ruleset) -> int:
    return 7 if ruleset.kings_fly else 1


def _captures(position: Position, ruleset: Ruleset) -> list[Move]:
    return [
        move
        for square in _might_capture(position, ruleset)
        for move in _lift(position, ruleset, square).captures(Move((square,)))
    ]


def _might_capture(position: Position, ruleset: Ruleset) -> Iterator[int]:
    """The flying kings, and the pieces beside an enemy who has an empty square behind."""
    own, enemies = position.pieces(position.turn), position.pieces(position.turn.opponent)
    flying = position.kings if ruleset.kings_fly else ()
    for square in own:
        if square in flying:
            yield square
            continue
        for victim, landing in _JUMPS[square]:
            if victim in enemies and landing not in own and landing not in enemies:
                yield square
                break


@dataclass(slots=True)
class _LiftedPiece:
    """A piece in the player's hand. The square that it stood on counts as empty."""

    directions: tuple[Direction, ...]
    reach: int
    occupied: frozenset[int]
    enemies: frozenset[int]

    def captures(self, so_far: Move) -> Iterator[Move]:
        """Every way to finish a chain.

        Jumped pieces stay in `occupied` until the move ends. A man keeps a man's directions
        throughout, so reaching the far row ends its turn.
        """
        finished = True
        for direction in self.directions:
            diagonal = DIAGONALS[so_far.target][direction]
            gap = len(self._open_run(diagonal[: self.reach - 1]))
            if gap >= len(diagonal):
                continue
            victim = diagonal[gap]
            if victim not in self.enemies or victim in so_far.captured:
                continue
            for landing in self._open_run(diagonal[gap + 1 :][: self.reach]):
                finished = False
                yield from self.captures(Move((*so_far.path, landing), (*so_far.captured, victim)))
        if finished and so_far.captured:
            yield so_far

    def _open_run(self, squares: tuple[int, ...]) -> tuple[int, ...]:
        for index, square in enumerate(squares):
            if square in self.occupied:
                return squares[:index]
        return squares


def _lift(position: Position, ruleset: Ruleset, square: int) -> _LiftedPiece:
    is_king = square in position.kings
    return _LiftedPiece(
        directions=DIRECTIONS if is_king else FORWARD[position.turn],
        reach=_reach(ruleset) if is_king else 1,
        occupied=(position.red | position.black) - {square},
        enemies=position.pieces(position.turn.opponent),
    )
