"""How pieces move and capture."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from operator import attrgetter

from games.engine.board import DIAGONALS, DIRECTIONS, FORWARD, SQUARES, Direction, Move, Position, Side
from games.engine.rulesets import Ruleset

# Called for each jump that is tried. A flying king can have a great many routes; raising ends the listing.
OnJump = Callable[[], None]
Squares = tuple[int, ...]
# For each square, the runs of squares that a piece there looks along, nearest first.
Runs = dict[int, list[Squares]]

_BY_PATH = attrgetter("path")


def _runs(directions: tuple[Direction, ...]) -> Runs:
    return {square: [run for way in directions if (run := DIAGONALS[square][way])] for square in SQUARES}


def _short_jumps(runs: Runs) -> Runs:
    """The square that each passes over, and the one where it lands."""
    return {square: [run[:2] for run in runs[square] if len(run) > 1] for square in SQUARES}


_KING_RUNS = _runs(DIRECTIONS)
_MAN_RUNS = {side: _runs(FORWARD[side]) for side in Side}
_KING_JUMPS = _short_jumps(_KING_RUNS)
_MAN_JUMPS = {side: _short_jumps(_MAN_RUNS[side]) for side in Side}


def legal_moves(position: Position, ruleset: Ruleset, on_jump: OnJump | None = None) -> list[Move]:
    """Every move of the side to move, in order of path. Capturing is compulsory."""
    if capturers := _capturers(position, ruleset):
        return _captures(capturers, position, ruleset, on_jump)
    return _steps(position.pieces(position.turn), position, ruleset)


def moves_from(
    square: int, position: Position, ruleset: Ruleset, on_jump: OnJump | None = None
) -> list[Move]:
    """The legal moves of one piece, which are quicker to find than all of them."""
    if capturers := _capturers(position, ruleset):
        return _captures([square], position, ruleset, on_jump) if square in capturers else []
    return _steps([square], position, ruleset) if square in position.pieces(position.turn) else []


def can_move(square: int, position: Position, ruleset: Ruleset) -> bool:
    """Whether the piece has a legal move. It lists no capture's routes."""
    capturers = _capturers(position, ruleset)
    return square in capturers if capturers else bool(moves_from(square, position, ruleset))


def _steps(squares: Iterable[int], position: Position, ruleset: Ruleset) -> list[Move]:
    moves = []
    for square in squares:
        is_king = square in position.kings
        reach = 7 if is_king and ruleset.kings_fly else 1
        for run in (_KING_RUNS if is_king else _MAN_RUNS[position.turn])[square]:
            for target in run[:reach]:
                if target in position.red or target in position.black:
                    break
                moves.append(Move((square, target)))
    return sorted(moves, key=_BY_PATH)


def _capturers(position: Position, ruleset: Ruleset) -> list[int]:
    """The pieces that face an enemy who has an empty square behind."""
    own, enemies = position.pieces(position.turn), position.pieces(position.turn.opponent)
    kings, man_jumps = position.kings, _MAN_JUMPS[position.turn]
    kings_fly = bool(kings) and ruleset.kings_fly
    found = []
    for square in own:
        jumps: Iterable[Squares]
        if square not in kings:
            jumps = man_jumps[square]
        else:
            jumps = _long_jumps(square, own, enemies) if kings_fly else _KING_JUMPS[square]
        for victim, landing in jumps:
            if victim in enemies and landing not in own and landing not in enemies:
                found.append(square)
                break
    return found


def _long_jumps(square: int, own: frozenset[int], enemies: frozenset[int]) -> Iterator[Squares]:
    """On each diagonal, the first piece and the square behind it."""
    for run in _KING_RUNS[square]:
        for index in range(len(run) - 1):
            if run[index] in own or run[index] in enemies:
                yield run[index], run[index + 1]
                break


def _captures(squares: list[int], position: Position, ruleset: Ruleset, on_jump: OnJump | None) -> list[Move]:
    moves: list[Move] = []
    for square in squares:
        moves += _lift(position, ruleset, square, on_jump).captures((square,), ())
    return sorted(moves, key=_BY_PATH)


@dataclass(slots=True)
class _LiftedPiece:
    """A piece in the player's hand. The square that it stood on counts as empty."""

    runs: Runs
    reach: int
    occupied: frozenset[int]
    enemies: frozenset[int]
    on_jump: OnJump | None

    def captures(self, path: Squares, captured: Squares) -> list[Move]:
        """Every way to finish a chain.

        Jumped pieces stay in `occupied` until the move ends. A man keeps a man's directions
        throughout, so reaching the far row ends its turn.
        """
        moves = []
        for run in self.runs[path[-1]]:
            victim, landings = self._jump_along(run)
            if victim not in captured:
                for landing in landings:
                    if self.on_jump:
                        self.on_jump()
                    moves += self.captures((*path, landing), (*captured, victim))
        return moves or [Move(path, captured)]

    def _jump_along(self, run: Squares) -> tuple[int, Squares]:
        """The enemy within reach, and the squares behind it where the piece could land, if any."""
        gap = self._open_length(run[: self.reach - 1])
        if gap == len(run) or run[gap] not in self.enemies:
            return 0, ()
        behind = run[gap + 1 : gap + 1 + self.reach]
        return run[gap], behind[: self._open_length(behind)]

    def _open_length(self, squares: Squares) -> int:
        length = 0
        for square in squares:
            if square in self.occupied:
                break
            length += 1
        return length


def _lift(position: Position, ruleset: Ruleset, square: int, on_jump: OnJump | None) -> _LiftedPiece:
    is_king = square in position.kings
    return _LiftedPiece(
        runs=_KING_RUNS if is_king else _MAN_RUNS[position.turn],
        reach=7 if is_king and ruleset.kings_fly else 1,
        occupied=(position.red | position.black) - {square},
        enemies=position.pieces(position.turn.opponent),
        on_jump=on_jump,
    )
