"""The answer to each thing that a solver can do."""

from collections.abc import Sequence
from dataclasses import dataclass

from games.engine import Game, Move
from games.study import refutations
from games.study.exercises import Feedback, Result, RunSearch, hint_at, turns_along
from games.study.puzzles.catalogue import Puzzle, Theme
from games.study.puzzles.sentences import THEME_WORDS, Say

_JUST_AS_GOOD = 0.05


@dataclass(frozen=True)
class PuzzleExercise:
    puzzle: Puzzle

    def game(self, moves: Sequence[str] = ()) -> Game:
        return self.puzzle.game(turns_along(self.puzzle.solution, moves))

    def prompt(self) -> Feedback:
        game, theme = self.game(), self.puzzle.theme
        if theme is Theme.DEFENCE:
            return Feedback(game, Result.PROMPT, Say.TO_DEFEND(side=game.state.turn), Say.FIND_DEFENCE())
        task = Say.FIND_CAPTURE if theme is Theme.BEST_CAPTURE else Say.FIND_BEST
        return Feedback(game, Result.PROMPT, Say.TO_MOVE(side=game.state.turn), task())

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
        reply = run_search(lambda: refutations.defence(state, move))
        if turns:
            usual = run_search(lambda: refutations.defence(state, expected))
            is_as_good = reply.score.expected_result <= usual.score.expected_result + _JUST_AS_GOOD
        else:
            is_as_good = str(move) in self.puzzle.alternatives
        if is_as_good:
            game.play(move)
            return Feedback(game, Result.SOLVED, Say.SOLVED(), Say.JUST_AS_GOOD(move=move, expected=expected))
        why = refutations.refute(state, move, reply)
        return Feedback(game, Result.WRONG, Say.WRONG(move=move), why.sentence, refutation=why.line)

    def _expected(self, game: Game) -> Move:
        return game.state.find_move(self.puzzle.solution[len(game.moves)])
