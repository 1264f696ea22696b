"""The protocol that lessons, puzzles, drills, key moments and practice share. One script plays them all."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any, Protocol, TypeVar, runtime_checkable

from games.engine import Game, Move
from games.errors import RefusedError

Found = TypeVar("Found")


class RunSearch(Protocol):
    """Runs a function that searches, behind the searches of live games."""

    def __call__(self, search: Callable[[], Found], /) -> Found: ...


class Result(Enum):
    PROMPT = auto()
    HINT = auto()
    CORRECT = auto()
    WRONG = auto()
    SOLVED = auto()
    FAILED = auto()
    REVEALED = auto()


_TONES = {
    Result.CORRECT: "good",
    Result.SOLVED: "good",
    Result.WRONG: "bad",
    Result.FAILED: "bad",
    Result.REVEALED: "calm",
}


@dataclass(frozen=True)
class Replay:
    """A line that the page plays out from the exercise's first position, under these words."""

    moves: Sequence[Move]
    headline: str
    detail: str = ""
    is_better: bool = False
    marks: Sequence[int] = ()

    def as_json(self) -> dict[str, Any]:
        return {
            "moves": [str(move) for move in self.moves],
            "headline": self.headline,
            "detail": self.detail,
            "better": self.is_better,
            "marks": list(self.marks),
        }


@dataclass(frozen=True)
class Feedback:
    """`game` has the moves that stand, the reply included. A wrong move is not among them."""

    game: Game
    result: Result
    headline: str
    detail: str = ""
    arrows: Sequence[Move] = ()
    # A move to avoid, drawn in another colour.
    bad_arrows: Sequence[Move] = ()
    marks: Sequence[int] = ()
    # What follows a wrong move. The page plays it, then takes it back with the move.
    refutation: Sequence[Move] = ()
    # Added to the headline once a wrong move has been taken back.
    retry: str = "Try again."
    # Shown once the exercise is over.
    replays: Sequence[Replay] = ()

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
        return {
            "moves": [str(move) for move in self.game.moves],
            "legal": [] if self.finished else [str(move) for move in self.game.legal_moves()],
            "result": self.result.name.lower(),
            "headline": self.headline,
            "detail": self.detail,
            "tone": self.tone,
            "finished": self.finished,
            "arrows": [str(move) for move in self.arrows],
            "bad_arrows": [str(move) for move in self.bad_arrows],
            "marks": list(self.marks),
            "refutation": [str(move) for move in self.refutation],
            "retry": self.retry,
            "replays": [replay.as_json() for replay in self.replays],
        }


class Exercise(Protocol):
    """The server keeps no state: each request brings the moves that stand."""

    def game(self, moves: Sequence[str] = ()) -> Game:
        """Raises `wrong_moves()` unless the solver is to move after these."""

    def prompt(self) -> Feedback: ...

    def hint(self, game: Game, is_second: bool, run_search: RunSearch) -> Feedback:
        """A second hint in one position says more."""

    def answer(self, game: Game, move: Move, run_search: RunSearch) -> Feedback:
        """Judges a legal move, and if it stands, plays it and any reply in `game`."""


@runtime_checkable
class HasSolution(Protocol):
    def solution(self) -> Feedback: ...


def hint_at(game: Game, move: Move, is_second: bool, idea: str = "") -> Feedback:
    """First the piece, then the whole move."""
    if is_second:
        return Feedback(game, Result.HINT, f"Try {move}.", idea, arrows=[move])
    return Feedback(game, Result.HINT, f"Look at the piece on {move.origin}.", idea, marks=[move.origin])


def wrong_moves() -> RefusedError:
    return RefusedError("bad_position", "Those moves do not belong to this exercise. Reload the page.")


def turns_along(line: Sequence[str], moves: Sequence[str]) -> int:
    """How far the moves have followed the line. They must leave the solver a move of it to find."""
    turns = len(moves)
    if turns % 2 or turns >= len(line) or list(moves) != list(line[:turns]):
        raise wrong_moves()
    return turns


def opening(exercise: Exercise, url: str) -> dict[str, Any]:
    """What the page needs to begin an exercise, which it then posts to `url`."""
    prompt = exercise.prompt()
    return {"url": url, "fen": prompt.game.states[0].fen, "prompt": prompt.as_json()}
