"""The answer to each thing that a solver can do. Any move that wins, or holds in a defence, solves it."""

from collections.abc import Sequence
from dataclasses import dataclass

from games.ai.analysis import Limit, Line
from games.ai.scores import Score, Value
from games.engine import Game, Move, State
from games.study.analysis.findings import examine
from games.study.learn import refutations
from games.study.learn.exercises import Feedback, Result, RunSearch, hint_at, turns_along
from games.study.learn.puzzles.catalogue import Puzzle, Theme
from games.study.learn.puzzles.sentences import THEME_WORDS, Say

_TASKS = {Theme.DEFENCE: Say.FIND_DEFENCE, Theme.BEST_CAPTURE: Say.FIND_CAPTURE}
_DECISIVE = Value(70)
# A move that falls short by less than this gets a second look. Mining has looked hard at first moves only.
_DOUBT_AT_FIRST = 50
_DOUBT_LATER = 100
_SECOND_LOOK = Limit(nodes=1_500_000)


@dataclass(frozen=True)
class PuzzleExercise:
    puzzle: Puzzle
    help_costs_rating: bool = False

    def game(self, moves: Sequence[str] = ()) -> Game:
        return self.puzzle.game(turns_along(self.puzzle.solution, moves))

    def prompt(self) -> Feedback:
        game, theme = self.game(), self.puzzle.theme
        headline = Say.TO_DEFEND if theme is Theme.DEFENCE else Say.TO_MOVE
        task = _TASKS.get(theme, Say.FIND_BEST)()
        detail = Say.HELP_COSTS(task=task) if self.help_costs_rating else task
        return Feedback(game, Result.PROMPT, headline(side=game.state.turn), detail)

    def hint(self, game: Game, is_second: bool, run_search: RunSearch) -> Feedback:
        return hint_at(game, self._expected(game), is_second, THEME_WORDS[self.puzzle.theme].hint)

    def solution(self) -> Feedback:
        line = self.puzzle.solution
        detail = Say.SOLUTION_MOVES(line=line, point=THEME_WORDS[self.puzzle.theme].point)
        return Feedback(self.puzzle.game(len(line)), Result.REVEALED, Say.SOLUTION(), detail)

    def answer(self, game: Game, move: Move, run_search: RunSearch) -> Feedback:
        state, turns, expected = game.state, len(game.moves), self._expected(game)
        if state.after(move) == state.after(expected):
            if turns + 1 < len(self.puzzle.solution):
                return Feedback(self.puzzle.game(turns + 2), Result.CORRECT, Say.RIGHT(), Say.FIND_NEXT())
            game.play(move)
            return Feedback(game, Result.SOLVED, Say.SOLVED(), THEME_WORDS[self.puzzle.theme].point)
        reply = run_search(lambda: self._defence(state, move, _DOUBT_LATER if turns else _DOUBT_AT_FIRST))
        if -reply.score < self._enough:
            why = refutations.refute(state, move, reply)
            return Feedback(game, Result.WRONG, Say.WRONG(move=move), why.sentence, refutation=why.line)
        game.play(move)
        say = Say.HOLDS_TOO if self.puzzle.theme is Theme.DEFENCE else Say.WINS_TOO
        return Feedback(game, Result.SOLVED, Say.SOLVED(), say(move=move, expected=expected))

    @property
    def _enough(self) -> Score:
        return -_DECISIVE if self.puzzle.theme is Theme.DEFENCE else _DECISIVE

    def _defence(self, state: State, move: Move, doubt: int) -> Line:
        """A refusal costs rating, so a close one is looked at again."""
        reply = refutations.defence(state, move)
        is_close = 0 < self._enough.rank + reply.score.rank < doubt
        return examine(state.after(move), _SECOND_LOOK) if is_close else reply

    def _expected(self, game: Game) -> Move:
        return game.state.find_move(self.puzzle.solution[len(game.moves)])
