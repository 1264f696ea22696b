"""The answer to each move in a lesson. Any move that meets the step's goal is accepted."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from games.ai.analysis import Line
from games.ai.scores import Value
from games.engine import Game, Move
from games.study.learn import refutations
from games.study.learn.course.catalogue import Goal, Step
from games.study.learn.course.sentences import Say
from games.study.learn.exercises import Feedback, Result, RunSearch, hint_at, turns_along

# Most of a man. No step has a move whose score is near it.
DECISIVE = Value(70)


@dataclass(frozen=True)
class StepExercise:
    step: Step

    def game(self, moves: Sequence[str] = ()) -> Game:
        return self.step.game(turns_along(self.step.line, moves))

    def prompt(self) -> Feedback:
        step, game = self.step, self.game()
        arrows = [self._expected(game)] if step.guided else []
        return Feedback(game, Result.PROMPT, step.task, step.say, arrows, marks=step.marks)

    def hint(self, game: Game, is_second: bool, run_search: RunSearch) -> Feedback:
        marks = () if game.moves else self.step.marks
        # Beside a step's own marks, a marked piece could not be told apart.
        hint = hint_at(
            game, self._expected(game), is_second or bool(marks), self._instruction(len(game.moves))
        )
        return replace(hint, marks=marks or hint.marks)

    def answer(self, game: Game, move: Move, run_search: RunSearch) -> Feedback:
        step, state, turns, expected = self.step, game.state, len(game.moves), self._expected(game)
        if state.after(move) == state.after(expected):
            if turns + 2 < len(step.line):
                return Feedback(
                    step.game(turns + 2), Result.CORRECT, Say.RIGHT(), self._instruction(turns + 2)
                )
            return Feedback(step.game(turns + 2), Result.SOLVED, Say.SOLVED(), step.praise)
        if refusal := self._refusal(game, move, run_search):
            return refusal
        game.play(move)
        if len(step.line) > turns + 1:
            if step.goal.needs_search:
                detail = Say.WE_HAD(move=move, expected=expected)
                return Feedback(game, Result.SOLVED, Say.WORKS_TOO(), detail)
            # The praise speaks of Black's reply.
            game.play(run_search(lambda: refutations.defence(state, move)).moves[0])
        return Feedback(game, Result.SOLVED, Say.SOLVED(), step.praise)

    def _refusal(self, game: Game, move: Move, run_search: RunSearch) -> Feedback | None:
        step, state = self.step, game.state
        shown = Feedback(game, Result.WRONG, "") if game.moves else replace(self.prompt(), retry=step.task)

        def refuse(sentence: str, line: Sequence[Move] = ()) -> Feedback:
            return replace(shown, result=Result.WRONG, headline=Say.WRONG(), detail=sentence, refutation=line)

        if not step.goal.needs_search:
            return None if self._follows_instruction(game, move) else refuse(step.miss)
        reply = run_search(lambda: refutations.defence(state, move))
        is_enough = -reply.score > (-DECISIVE if step.goal is Goal.SAFE else DECISIVE)
        if not is_enough:
            why = refutations.refute(state, move, reply)
            return refuse(why.sentence if why.is_concrete else step.miss or why.sentence, why.line)
        if step.to and not game.moves and move.target not in step.to:
            return refuse(step.miss)
        if step.goal is Goal.QUICKEST:
            usual = run_search(lambda: refutations.defence(state, self._expected(game)))
            return refuse(Say.SLOWER()) if reply.score > usual.score else None
        if step.goal is Goal.TRADE and not game.moves and not _is_trade(reply):
            why = refutations.refute(state, move, reply)
            return refuse(why.sentence, why.line) if why.is_concrete else refuse(Say.NO_TRADE())
        return None

    def _follows_instruction(self, game: Game, move: Move) -> bool:
        if self.step.goal is Goal.MOST:
            return len(move.captured) == max(len(one.captured) for one in game.legal_moves())
        return self.step.goal is Goal.MOVE and (not self.step.to or move.target in self.step.to)

    def _expected(self, game: Game) -> Move:
        return game.state.find_move(self.step.line[len(game.moves)])

    def _instruction(self, turns: int) -> str:
        return [self.step.say, *self.step.then][turns // 2]


def _is_trade(reply: Line) -> bool:
    return len(reply.moves) > 1 and all(move.captured for move in reply.moves[:2])
