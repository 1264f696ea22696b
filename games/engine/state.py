"""One moment of a game: all that decides what may happen next, and whether it has ended."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

from games.engine import moves, notation
from games.engine.board import START, Move, Position, Side
from games.engine.errors import GameOverError, MalformedMoveError
from games.engine.rulesets import Draws, Ruleset


class Reason(StrEnum):
    CAPTURED = "captured"
    BLOCKED = "blocked"
    ONE_EACH = "one_each"
    NO_CAPTURE = "no_capture"
    REPETITION = "repetition"
    NO_PROGRESS = "no_progress"
    # The rest are decided by the players or the clock, not on the board.
    RESIGNED = "resigned"
    AGREED = "agreed"
    TIMEOUT = "timeout"
    ABANDONED = "abandoned"
    ABORTED = "aborted"
    FORFEIT = "forfeit"
    ADJUDICATED = "adjudicated"


@dataclass(frozen=True, slots=True)
class Outcome:
    winner: Side | None
    reason: Reason


@dataclass(frozen=True)
class State:
    """Enough to go on with a game without replaying it.

    `quiet` counts the turns toward the automatic draw. `seen` holds the FENs of the earlier
    positions that could still come round again, oldest first, under tournament draws only.
    """

    ruleset: Ruleset
    draws: Draws
    position: Position = START
    quiet: int = 0
    seen: tuple[str, ...] = ()

    @cached_property
    def fen(self) -> str:
        return notation.write_fen(self.position)

    @property
    def turn(self) -> Side:
        return self.position.turn

    @property
    def legal_moves(self) -> tuple[Move, ...]:
        return () if self.outcome else self._moves_on_board

    @cached_property
    def outcome(self) -> Outcome | None:
        if not self._moves_on_board:
            reason = Reason.BLOCKED if self.position.pieces(self.turn) else Reason.CAPTURED
            return Outcome(self.turn.opponent, reason)
        draw = self._draw()
        return Outcome(None, draw) if draw else None

    def find_move(self, move: Move | str) -> Move:
        """The legal move that was meant, or a `MoveError` that says why there is none."""
        if not isinstance(move, Move | str):
            raise MalformedMoveError("A move is text, like 11-15, or a Move.")
        path = notation.read_path(str(move))
        if self.outcome:
            raise GameOverError("The game is over.")
        return notation.find_move(path, self.position, self.legal_moves)

    def after(self, move: Move) -> "State":
        """The state that a legal move leads to."""
        man_moved = move.origin not in self.position.kings
        progress = bool(move.captured) or (man_moved and self.draws is not Draws.STANDARD)
        can_repeat = self.draws is Draws.TOURNAMENT and not progress
        return State(
            self.ruleset,
            self.draws,
            self.position.after(move),
            quiet=0 if progress else self.quiet + 1,
            seen=(*self.seen, self.fen) if can_repeat else (),
        )

    @cached_property
    def _moves_on_board(self) -> tuple[Move, ...]:
        return tuple(moves.legal_moves(self.position, self.ruleset))

    def _draw(self) -> Reason | None:
        limit = self.draws.quiet_limit
        count_is_up = limit is not None and self.quiet >= limit
        if self.draws is Draws.STANDARD:
            if len(self.position.red) == len(self.position.black) == 1:
                return Reason.ONE_EACH
            return Reason.NO_CAPTURE if count_is_up else None
        if self.seen and self.seen.count(self.fen) >= 2:
            return Reason.REPETITION
        return Reason.NO_PROGRESS if count_is_up else None
