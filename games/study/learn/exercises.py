"""What lessons, puzzles, drills, problems, key moments and practice share. One script plays them all."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

from django.utils.functional import Promise, lazy
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.ai.analysis import Line
from games.ai.scores import Value
from games.engine import Draws, Game, Move, Ruleset, Side, messages
from games.engine.messages import Message, Sentence, SideName, gettext_noop
from games.engine.state import Choices
from games.errors import RefusedError
from games.study.analysis.findings import RunSearch
from games.study.learn import defences, refutations

# Of an exercise that is played out against the engine.
HOLD_TURNS = 20
MOST_TURNS = 300
# Most of a man. No step of a lesson has a move whose score is near it.
DECISIVE = Value(70)

# A message is for judging that runs on a search's thread, which knows no reader.
Words = Message | Promise | str


class Coach(Sentence):
    """What more than one kind of exercise says."""

    RIGHT = gettext_noop("Right. Keep going.")
    SOLVED = gettext_noop("Solved!")
    NOT_IT = gettext_noop("{move} is not it.")
    LETS_WIN_SLIP = gettext_noop("{move} lets the win slip.")


class Result(Enum):
    PROMPT = auto()
    HINT = auto()
    CORRECT = auto()
    WRONG = auto()
    SOLVED = auto()
    FAILED = auto()
    REVEALED = auto()


_TRY_AGAIN = gettext_lazy("Try again.")
_TONES = {
    Result.CORRECT: "good",
    Result.SOLVED: "good",
    Result.WRONG: "bad",
    Result.FAILED: "bad",
    Result.REVEALED: "calm",
}


@dataclass(frozen=True)
class Feedback:
    """`game` has the moves that stand, the reply included. A wrong move is not among them."""

    game: Game
    result: Result
    headline: Words
    detail: Words = ""
    arrows: Sequence[Move] = ()
    # A move to avoid, drawn in another colour.
    bad_arrows: Sequence[Move] = ()
    marks: Sequence[int] = ()
    # What follows a wrong move. The page plays it, then takes it back with the move.
    refutation: Sequence[Move] = ()
    # Added to the headline once a wrong move has been taken back.
    retry: Words = _TRY_AGAIN
    # Lines that the page plays out from the first position, once the exercise is over.
    replays: Sequence[dict[str, Any]] = ()

    @property
    def tone(self) -> str:
        """How the page colours the words."""
        return _TONES.get(self.result, "")

    @property
    def finished(self) -> bool:
        return self.result in (Result.SOLVED, Result.FAILED, Result.REVEALED)

    @property
    def is_help(self) -> bool:
        """After this, the exercise can no longer be solved unaided."""
        return self.result in (Result.HINT, Result.WRONG, Result.REVEALED)

    def as_json(self) -> dict[str, Any]:
        choices = Choices(legal=[], forbidden={}) if self.finished else self.game.state.choices()
        return {**self.without_choices(), **choices}

    def without_choices(self) -> dict[str, Any]:
        return {
            "moves": [str(move) for move in self.game.moves],
            "result": self.result.name.lower(),
            "headline": str(self.headline),
            "detail": str(self.detail),
            "tone": self.tone,
            "finished": self.finished,
            "arrows": [str(move) for move in self.arrows],
            "bad_arrows": [str(move) for move in self.bad_arrows],
            "marks": list(self.marks),
            "refutation": [str(move) for move in self.refutation],
            "retry": str(self.retry),
            "replays": list(self.replays),
        }


class Exercise(ABC):
    """The server keeps no state: each request brings the moves that stand."""

    ruleset: Ruleset
    # The solver is to move.
    fen: str

    def start(self) -> Game:
        return Game(self.ruleset, Draws.TOURNAMENT, self.fen)

    @abstractmethod
    def prompt(self) -> Feedback: ...

    @abstractmethod
    def hint(self, game: Game, is_second: bool, run_search: RunSearch) -> Feedback:
        """A second hint in one position says more."""

    @abstractmethod
    def answer(self, game: Game, move: Move, run_search: RunSearch) -> Feedback:
        """Judges a legal move, and if it stands, plays it and any reply in `game`."""

    def reveal(self) -> Feedback | None:
        """The solution, if the solver may give up and see it."""
        return None

    def allows(self, moves: Sequence[str]) -> bool:
        return True

    def game(self, moves: Sequence[str] = ()) -> Game:
        """Refuses unless the solver is to move after these."""
        is_allowed = len(moves) % 2 == 0 and self.allows(moves)
        if not is_allowed or (game := _played(self.start(), moves[:MOST_TURNS])).outcome:
            raise wrong_moves()
        return game

    def stage(self, url: str) -> dict[str, Any]:
        """What the page needs to begin the exercise, which it then posts to `url`."""
        start = self.start().state
        return {"url": url, "ruleset": start.ruleset, "fen": start.fen, "prompt": self.prompt().as_json()}


class LineExercise(Exercise):
    """It follows a written solution, and ends at any other move that is as good."""

    solution: list[str]

    def after(self, turns: int) -> Game:
        return _played(self.start(), self.solution[:turns])

    def allows(self, moves: Sequence[str]) -> bool:
        return len(moves) < len(self.solution) and list(moves) == self.solution[: len(moves)]

    def expected(self, game: Game) -> Move:
        return game.state.find_move(self.solution[len(game.moves)])

    def positions(self) -> list[Game]:
        """Those in which the solver is to move."""
        return [self.after(turns) for turns in range(0, len(self.solution), 2)]

    def defence(self, game: Game, move: Move, run_search: RunSearch) -> Line:
        """The opponent's best line after the move, and their score."""
        return defences.stored(game.state, move) or run_search(lambda: self.search_defence(game, move))

    def search_defence(self, game: Game, move: Move) -> Line:
        return refutations.defence(game.state, move)


def wrong_moves() -> RefusedError:
    return RefusedError("bad_position", _("Those moves do not belong to this exercise. Reload the page."))


def _played(game: Game, moves: Sequence[str]) -> Game:
    for move in moves:
        game.play(move)
    return game


def hint_at(game: Game, move: Move, is_second: bool, idea: Words = "") -> Feedback:
    """First the piece, then the whole move."""
    if is_second:
        return Feedback(game, Result.HINT, _("Try {move}.").format(move=move), idea, arrows=[move])
    words = _("Look at the piece on {square}.").format(square=game.state.ruleset.spelling.label(move.origin))
    return Feedback(game, Result.HINT, words, idea, marks=[move.origin])


def _worded(text: str, ruleset: Ruleset) -> str:
    sides = {"player": SideName(ruleset, Side.RED), "opponent": SideName(ruleset, Side.BLACK)}
    return messages.language.vformat(_(text), (), sides)


# For the text of a lesson or a drill, in which the learner has the first mover's pieces.
worded = lazy(_worded, str)
