"""One moment of a game: all that decides what may happen next, and whether it has ended."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

from games.engine import moves, notation
from games.engine.board import Move, Position, Side
from games.engine.errors import GameOverError, MalformedMoveError
from games.engine.notation import MoveFault
from games.engine.rulesets import DrawRule, Draws, Ruleset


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
    positions that could still come round again, oldest first, if a repetition draws.
    """

    ruleset: Ruleset
    draws: Draws
    position: Position
    quiet: int = 0
    seen: tuple[str, ...] = ()

    @classmethod
    def start(cls, ruleset: Ruleset, draws: Draws | None = None) -> "State":
        return cls(ruleset, draws or ruleset.default_draws, ruleset.start)

    @cached_property
    def fen(self) -> str:
        return notation.write_fen(self.position, self.ruleset)

    @property
    def draw_rule(self) -> DrawRule:
        return self.ruleset.draw_rule(self.draws)

    @property
    def quiet_limit(self) -> int | None:
        return self.draw_rule.quiet_limit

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
            raise MalformedMoveError(MoveFault.NOT_TEXT(step=self.ruleset.notation.examples[0]))
        path = notation.read_path(str(move), self.ruleset)
        if self.outcome:
            raise GameOverError(MoveFault.GAME_OVER())
        return notation.find_move(path, self.position, self.legal_moves, self.ruleset)

    def after(self, move: Move) -> "State":
        """The state that a legal move leads to."""
        rule, man_moved = self.draw_rule, move.origin not in self.position.kings
        progress = bool(move.captured) or (man_moved and rule.men_make_progress)
        return State(
            self.ruleset,
            self.draws,
            self.position.after(move),
            quiet=0 if progress else self.quiet + 1,
            seen=(*self.seen, self.fen) if rule.repetition and not progress else (),
        )

    @cached_property
    def _moves_on_board(self) -> tuple[Move, ...]:
        return tuple(moves.legal_moves(self.position, self.ruleset))

    def _draw(self) -> Reason | None:
        rule = self.draw_rule
        if rule.one_each and len(self.position.red) == len(self.position.black) == 1:
            return Reason.ONE_EACH
        if rule.repetition and self.seen and self.seen.count(self.fen) >= 2:
            return Reason.REPETITION
        if rule.quiet_limit and self.quiet >= rule.quiet_limit:
            return Reason.NO_PROGRESS if rule.men_make_progress else Reason.NO_CAPTURE
        return None
