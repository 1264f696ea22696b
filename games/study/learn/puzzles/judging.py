"""A puzzle, and the answer to each move. Any move that wins, or holds in a defence, solves it."""

import hashlib
from dataclasses import dataclass
from functools import cached_property

from django.db.models import TextChoices
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from games.ai.analysis import Limit, Line
from games.ai.scores import Score
from games.engine import Game, Move, Ruleset
from games.engine.messages import SideName
from games.study.analysis.findings import RunSearch, examine
from games.study.learn import refutations
from games.study.learn.exercises import DECISIVE, Coach, Feedback, LineExercise, Result, hint_at


class Theme(TextChoices):
    """The values are stored in the puzzle files, and appear in links."""

    BEST_CAPTURE = "best-capture", _("Best capture")
    TWO_FOR_ONE = "two-for-one", _("Two-for-one")
    THREE_FOR_TWO = "three-for-two", _("Three-for-two")
    BREAKTHROUGH = "breakthrough", _("Breakthrough")
    BLOCKADE = "blockade", _("Blockade")
    COMBINATION = "combination", _("Combination")
    DEFENCE = "defence", _("Defence")


class Grade(TextChoices):
    EASY = "easy", pgettext_lazy("puzzle", "Easy")
    MEDIUM = "medium", pgettext_lazy("puzzle", "Medium")
    HARD = "hard", pgettext_lazy("puzzle", "Hard")


_LEAST_SEED_RATING = {Grade.EASY: 0, Grade.MEDIUM: 1000, Grade.HARD: 1500}
_TASKS = {
    Theme.DEFENCE: _("Find the only move that does not lose."),
    Theme.BEST_CAPTURE: _("Choose the best capture."),
}
_HINTS = {
    Theme.BEST_CAPTURE: _("Count what each jump takes, and what can take you back."),
    Theme.TWO_FOR_ONE: _("Give one piece to take two."),
    Theme.THREE_FOR_TWO: _("Give two pieces to take three."),
    Theme.BREAKTHROUGH: _("Give a piece to get through to a king."),
    Theme.BLOCKADE: _("Leave your opponent no safe move."),
    Theme.COMBINATION: _("Look for a forcing line that wins a piece."),
    Theme.DEFENCE: _("Find your opponent’s threat first."),
}
# Said once the puzzle is over.
_POINTS = {
    Theme.BEST_CAPTURE: _("That was the best capture."),
    Theme.TWO_FOR_ONE: _("That was a two-for-one."),
    Theme.THREE_FOR_TWO: _("That was a three-for-two."),
    Theme.BREAKTHROUGH: _("That was a breakthrough to a king."),
    Theme.BLOCKADE: _("That was a blockade: it left no safe move."),
    Theme.COMBINATION: _("That line wins by force."),
    Theme.DEFENCE: _("Every other move loses at least a piece."),
}
# A move that falls short by less than this gets a second look. Mining has looked hard at first moves only.
_DOUBT_AT_FIRST = 50
_DOUBT_LATER = 100
_SECOND_LOOK = Limit(nodes=1_500_000)
_DOUBT_AT_LAST = 20
_THIRD_LOOK = Limit(nodes=8_000_000)


@dataclass(frozen=True)
class Puzzle(LineExercise):
    ruleset: Ruleset
    fen: str
    solution: list[str]
    theme: Theme
    seed_rating: int

    @cached_property
    def id(self) -> str:
        """From the position, so that saved progress outlives a new mining."""
        return puzzle_id(self.ruleset, self.fen)

    @property
    def url(self) -> str:
        return reverse("puzzle", args=[self.id])

    @property
    def grade(self) -> Grade:
        return [grade for grade, least in _LEAST_SEED_RATING.items() if self.seed_rating >= least][-1]

    def prompt(self) -> Feedback:
        game = self.start()
        say = _("{side} to move and hold.") if self.theme is Theme.DEFENCE else _("{side} to move and win.")
        headline = say.format(side=SideName(self.ruleset, game.state.turn))
        return Feedback(game, Result.PROMPT, headline, _TASKS.get(self.theme, _("Find the best move.")))

    def hint(self, game: Game, is_second: bool, run_search: RunSearch) -> Feedback:
        return hint_at(game, self.expected(game), is_second, _HINTS[self.theme])

    def reveal(self) -> Feedback:
        detail = f"{', '.join(self.solution)}. {_POINTS[self.theme]}"
        return Feedback(self.after(len(self.solution)), Result.REVEALED, _("Here is the solution."), detail)

    def answer(self, game: Game, move: Move, run_search: RunSearch) -> Feedback:
        state, turns, expected = game.state, len(game.moves), self.expected(game)
        if state.after(move) == state.after(expected):
            if turns + 1 < len(self.solution):
                game = self.after(turns + 2)
                return Feedback(game, Result.CORRECT, Coach.RIGHT(), _("Find the next move."))
            game.play(move)
            return Feedback(game, Result.SOLVED, Coach.SOLVED(), _POINTS[self.theme])
        reply = self.defence(game, move, run_search)
        if -reply.score < self._enough:
            why = refutations.refute(state, move, reply)
            return Feedback(game, Result.WRONG, Coach.NOT_IT(move=move), why.sentence, refutation=why.line)
        game.play(move)
        if self.theme is Theme.DEFENCE:
            say = _("We had {expected} in mind, but {move} holds too.")
        else:
            say = _("We had {expected} in mind, but {move} wins too.")
        return Feedback(game, Result.SOLVED, Coach.SOLVED(), say.format(move=move, expected=expected))

    def search_defence(self, game: Game, move: Move) -> Line:
        """A refusal costs rating, so a close one is looked at again."""
        reply, doubt = super().search_defence(game, move), _DOUBT_LATER if game.moves else _DOUBT_AT_FIRST
        for margin, limit in ((doubt, _SECOND_LOOK), (_DOUBT_AT_LAST, _THIRD_LOOK)):
            if 0 < self._enough + reply.score < margin:
                reply = examine(game.state.after(move), limit)
        return reply

    @property
    def _enough(self) -> Score:
        return -DECISIVE if self.theme is Theme.DEFENCE else DECISIVE


def puzzle_id(ruleset: Ruleset, fen: str) -> str:
    return hashlib.sha256(f"{ruleset} {fen}".encode()).hexdigest()[:8]
