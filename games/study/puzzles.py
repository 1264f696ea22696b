"""The shipped puzzles, and the judging of an answer."""

import hashlib
import json
import random
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from functools import cache
from pathlib import Path

from games.ai.analysis import analyse
from games.engine import Game, Move, Ruleset, State
from games.study import tactics
from games.study.exercises import Step

THEMES = {
    "two-for-one": "Give one piece to take two.",
    "three-for-two": "Give two pieces to take three.",
    "breakthrough": "Give a piece to get through to a king.",
    "blockade": "Leave your opponent no safe move.",
}
GRADES = ("easy", "medium", "hard")

_COMPARISON_NODES = 200_000
_JUST_AS_GOOD = 0.05


@dataclass(frozen=True)
class Puzzle:
    ruleset: Ruleset
    fen: str
    solution: list[str]
    theme: str
    grade: str

    @property
    def id(self) -> str:
        """From the position, so that saved progress outlives a new mining."""
        return hashlib.sha256(f"{self.ruleset} {self.fen}".encode()).hexdigest()[:8]

    def game(self, turns: int = 0) -> Game:
        game = Game(self.ruleset, "tournament", self.fen)
        for move in self.solution[:turns]:
            game.play(move)
        return game


def data_path(ruleset: Ruleset) -> Path:
    return Path(__file__).parent / "data" / f"puzzles-{ruleset}.json"


@cache
def of_ruleset(ruleset: Ruleset) -> list[Puzzle]:
    """From easy to hard."""
    stored = json.loads(data_path(ruleset).read_text(encoding="utf-8"))
    puzzles = [Puzzle(ruleset, fen, line.split(), theme, grade) for fen, line, theme, grade in stored]
    return sorted(puzzles, key=lambda puzzle: (GRADES.index(puzzle.grade), puzzle.id))


@cache
def by_id() -> dict[str, Puzzle]:
    return {puzzle.id: puzzle for ruleset in Ruleset for puzzle in of_ruleset(ruleset)}


def of_the_day(ruleset: Ruleset, day: date) -> Puzzle:
    order = random.Random(0).sample(of_ruleset(ruleset), len(of_ruleset(ruleset)))
    return order[day.toordinal() % len(order)]


def prompt(puzzle: Puzzle, turns: int = 0) -> Step:
    game = puzzle.game(turns)
    return Step(game, f"{game.state.turn.title()} to move and win.", "Find the best move.")


def hint(puzzle: Puzzle, turns: int) -> Step:
    game = puzzle.game(turns)
    origin = game.state.find_move(puzzle.solution[turns]).origin
    return Step(game, f"Look at the piece on {origin}.", THEMES[puzzle.theme], marks=[origin])


def solution(puzzle: Puzzle) -> Step:
    headline = f"The solution is a {puzzle.theme}."
    return Step(
        puzzle.game(len(puzzle.solution)), headline, ", ".join(puzzle.solution), "calm", finished=True
    )


def answer(puzzle: Puzzle, turns: int, text: str, think: Callable[[Callable[[], bool]], bool]) -> Step:
    """Judge a move made after `turns` turns of the solution. `think` runs a search, if one is needed."""
    game = puzzle.game(turns)
    state = game.state
    move, expected = state.find_move(text), state.find_move(puzzle.solution[turns])
    if state.after(move) == state.after(expected):
        if turns + 1 < len(puzzle.solution):
            return Step(puzzle.game(turns + 2), "Right. Keep going.", "Find the next move.", "good")
        game.play(move)
        return Step(game, "Solved!", f"That was a {puzzle.theme}.", "good", finished=True)
    if turns and think(lambda: _outlook(state, move) >= _outlook(state, expected) - _JUST_AS_GOOD):
        game.play(move)
        return Step(game, "Solved!", f"{move} is just as good as our {expected}.", "good", finished=True)
    return Step(game, f"{move} is not it.", "Try another move.", "bad")


def _outlook(state: State, move: Move) -> float:
    return tactics.outlook(analyse(state, nodes=_COMPARISON_NODES, bonuses={move: 0}).score)
