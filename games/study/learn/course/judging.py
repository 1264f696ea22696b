"""A lesson's step, and the answer to each move in it. Any move that meets its goal is accepted."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from games.ai.analysis import Line
from games.engine import Game, Move, Ruleset
from games.engine.messages import Sentence, gettext_noop
from games.study.analysis.findings import RunSearch
from games.study.learn import refutations
from games.study.learn.exercises import DECISIVE, Coach, Feedback, LineExercise, Result, Words, hint_at


class InLesson(Sentence):
    SOLVED = gettext_noop("Well done!")
    WORKS_TOO = gettext_noop("That works too!")
    WE_HAD = gettext_noop("We had {expected} in mind, but {move} does the job.")
    WRONG = gettext_noop("Not quite.")
    SLOWER = gettext_noop("That wins too, but there is a quicker way.")
    NO_TRADE = gettext_noop("That is not a trade. Offer a piece where you can take back.")


class Goal(StrEnum):
    # The referee judges these.
    MOVE = "move"
    NAMED = "named"
    MOST = "most"
    # The search judges these.
    SAFE = "safe"
    WIN = "win"
    QUICKEST = "quickest"
    TRADE = "trade"

    @property
    def needs_search(self) -> bool:
        return self not in (Goal.MOVE, Goal.NAMED, Goal.MOST)


@dataclass(frozen=True)
class Step(LineExercise):
    ruleset: Ruleset
    goal: Goal
    solution: list[str]
    then: Sequence[Words]
    fen: str
    task: Words
    say: Words
    praise: Words
    miss: Words = ""
    to: Sequence[int] = ()
    marks: Sequence[int] = ()
    guided: bool = False
    draws: str = "tournament"
    quiet: int = 0

    def start(self) -> Game:
        return Game(self.ruleset, self.draws, self.fen, self.quiet)

    def prompt(self) -> Feedback:
        game = self.start()
        arrows = [self.expected(game)] if self.guided else []
        return Feedback(game, Result.PROMPT, self.task, self.say, arrows, marks=self.marks)

    def hint(self, game: Game, is_second: bool, run_search: RunSearch) -> Feedback:
        marks = () if game.moves else self.marks
        # Beside a step's own marks, a marked piece could not be told apart.
        hint = hint_at(
            game, self.expected(game), is_second or bool(marks), self._instruction(len(game.moves))
        )
        return replace(hint, marks=marks or hint.marks)

    def answer(self, game: Game, move: Move, run_search: RunSearch) -> Feedback:
        state, turns, expected = game.state, len(game.moves), self.expected(game)
        if state.after(move) == state.after(expected):
            if turns + 2 < len(self.solution):
                return Feedback(
                    self.after(turns + 2), Result.CORRECT, Coach.RIGHT(), self._instruction(turns + 2)
                )
            return Feedback(self.after(turns + 2), Result.SOLVED, InLesson.SOLVED(), self.praise)
        if refusal := self._refusal(game, move, run_search):
            return refusal
        game.play(move)
        if len(self.solution) > turns + 1:
            if self.goal.needs_search:
                detail = InLesson.WE_HAD(move=move, expected=expected)
                return Feedback(game, Result.SOLVED, InLesson.WORKS_TOO(), detail)
            # The praise speaks of the opponent's reply.
            game.play(run_search(lambda: refutations.defence(state, move)).moves[0])
        return Feedback(game, Result.SOLVED, InLesson.SOLVED(), self.praise)

    def _refusal(self, game: Game, move: Move, run_search: RunSearch) -> Feedback | None:
        state = game.state
        shown = Feedback(game, Result.WRONG, "") if game.moves else replace(self.prompt(), retry=self.task)

        def refuse(sentence: Words, line: Sequence[Move] = ()) -> Feedback:
            return replace(
                shown, result=Result.WRONG, headline=InLesson.WRONG(), detail=sentence, refutation=line
            )

        if not self.goal.needs_search:
            return None if self._follows_instruction(game, move) else refuse(self.miss)
        reply = run_search(lambda: refutations.defence(state, move))
        is_enough = -reply.score > (-DECISIVE if self.goal is Goal.SAFE else DECISIVE)
        if not is_enough:
            why = refutations.refute(state, move, reply)
            return refuse(why.sentence if why.is_concrete else self.miss or why.sentence, why.line)
        if self.to and not game.moves and move.target not in self.to:
            return refuse(self.miss)
        if self.goal is Goal.QUICKEST:
            usual = run_search(lambda: refutations.defence(state, self.expected(game)))
            return refuse(InLesson.SLOWER()) if reply.score > usual.score else None
        if self.goal is Goal.TRADE and not game.moves and not _is_trade(reply):
            why = refutations.refute(state, move, reply)
            return refuse(why.sentence, why.line) if why.is_concrete else refuse(InLesson.NO_TRADE())
        return None

    def _follows_instruction(self, game: Game, move: Move) -> bool:
        if self.goal is Goal.MOST:
            return len(move.captured) == max(len(one.captured) for one in game.legal_moves())
        return self.goal is Goal.MOVE and (not self.to or move.target in self.to)

    def _instruction(self, turns: int) -> Words:
        return [self.say, *self.then][turns // 2]


def _is_trade(reply: Line) -> bool:
    return len(reply.moves) > 1 and all(move.captured for move in reply.moves[:2])
