"""A game with its history."""

from enum import Enum
from typing import Self, TypeVar

from games.engine import diagram
from games.engine.board import Move
from games.engine.notation import read_fen
from games.engine.outcomes import Outcome
from games.engine.rulesets import DEFAULT_RULESET, Draws, Ruleset
from games.engine.state import State

Choice = TypeVar("Choice", bound=Enum)


def _chosen(name: str, choices: type[Choice], value: object) -> Choice:
    try:
        return choices(value)
    except ValueError:
        raise ValueError(f"{name} must be one of {', '.join(map(str, choices))}, not {value!r}.") from None


class Game:
    def __init__(
        self, ruleset: str = DEFAULT_RULESET, draws: str | None = None, fen: str | None = None, quiet: int = 0
    ) -> None:
        rules = _chosen("ruleset", Ruleset, ruleset)
        chosen = rules.default_draws if draws is None else _chosen("draws", Draws, draws)
        if chosen not in (*rules.draws, Draws.NONE):
            raise ValueError(f"The ruleset {rules} has no {chosen} draws. Leave draws out to get its own.")
        if not isinstance(fen, str | None):
            raise TypeError(f"fen must be text, like {State.start(rules).fen!r}, not {fen!r}.")
        if not isinstance(quiet, int) or quiet < 0:
            raise ValueError(f"quiet must be a count of turns, from 0 up, not {quiet!r}.")
        position = rules.start if fen is None else read_fen(fen, rules)
        self._states = [State(rules, chosen, position, quiet)]
        self._moves: list[Move] = []

    @property
    def state(self) -> State:
        return self._states[-1]

    @property
    def states(self) -> list[State]:
        """The state at the start and after each move."""
        return list(self._states)

    @property
    def moves(self) -> list[Move]:
        return list(self._moves)

    @property
    def fen(self) -> str:
        return self.state.fen

    @property
    def outcome(self) -> Outcome | None:
        return self.state.outcome

    def legal_moves(self) -> list[Move]:
        return list(self.state.legal_moves)

    def play(self, move: Move | str) -> Move:
        """Play a move, or raise a `MoveError` and change nothing."""
        found = self.state.find_move(move)
        self._states.append(self.state.after(found))
        self._moves.append(found)
        return found

    def take_back(self) -> Move:
        """Undo the last move, and return it."""
        if not self._moves:
            raise IndexError("No move has been played, so there is none to take back.")
        self._states.pop()
        return self._moves.pop()

    def copy(self) -> Self:
        """With the same history. Playing on in one does not change the other."""
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), _states=self.states, _moves=self.moves)
        return twin

    __copy__ = copy

    def __str__(self) -> str:
        return diagram.as_text(self.state)

    def __repr__(self) -> str:
        return f"<Game {self.state.ruleset} {self.fen}>"

    def _repr_svg_(self) -> str:
        """A notebook calls this to draw the board."""
        return diagram.as_svg(self.state, self._moves[-1] if self._moves else None)
