"""A lesson's step, and the answer to each move in it. Any move that meets its goal is accepted."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from django.utils.translation import gettext as _

from games.engine import Game, Move, Ruleset
from games.study.analysis.findings import RunSearch
from games.study.learn import refutations
from games.study.learn.exercises import DECISIVE, Coach, Feedback, LineExercise, Result, Words, hint_at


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
        hint = hint_at(game, self.expected(game), is_second or bool(marks), self._instruction(game))
        return replace(hint, marks=marks or hint.marks)

    def answer(self, game: Game, move: Move, run_search: RunSearch) -> Feedback:
        state, turns, expected = game.state, len(game.moves), self.expected(game)
        if state.after(move) == state.after(expected):
            game = self.after(turns + 2)
            if turns + 2 < len(self.solution):
                return Feedback(game, Result.CORRECT, Coach.RIGHT(), self._instruction(game))
        elif refusal := self._refusal(game, move, run_search):
            return refusal
        else:
            game.play(move)
            if len(self.solution) > turns + 1:
                if self.goal.needs_search:
                    detail = _("We had {expected} in mind, but {move} does the job.")
                    detail = detail.format(move=move, expected=expected)
                    return Feedback(game, Result.SOLVED, _("That works too!"), detail)
                # The praise speaks of the opponent's reply.
                game.play(self.defence(self.after(turns), move, run_search).moves[0])
        return Feedback(game, Result.SOLVED, _("Well done!"), self.praise)

    def _refusal(self, game: Game, move: Move, run_search: RunSearch) -> Feedback | None:
        state = game.state
        wrong = Feedback(game, Result.WRONG, _("Not quite."))
        if not game.moves:
            wrong = replace(wrong, arrows=self.prompt().arrows, marks=self.marks, retry=self.task)

        def refuse(sentence: Words, line: Sequence[Move] = ()) -> Feedback:
            return replace(wrong, detail=sentence, refutation=line)

        if not self.goal.needs_search:
            return None if self._follows_instruction(game, move) else refuse(self.miss)
        reply = self.defence(game, move, run_search)
        is_enough = -reply.score > (-DECISIVE if self.goal is Goal.SAFE else DECISIVE)
        if not is_enough:
            why = refutations.refute(state, move, reply)
            return refuse(why.sentence if why.is_concrete else self.miss or why.sentence, why.line)
        if self.to and not game.moves and move.target not in self.to:
            return refuse(self.miss)
        if self.goal is Goal.QUICKEST:
            usual = self.defence(game, self.expected(game), run_search)
            if reply.score > usual.score:
                return refuse(_("That wins too, but there is a quicker way."))
        is_trade = len(reply.moves) > 1 and all(one.captured for one in reply.moves[:2])
        if self.goal is Goal.TRADE and not game.moves and not is_trade:
            if (why := refutations.refute(state, move, reply)).is_concrete:
                return refuse(why.sentence, why.line)
            return refuse(_("That is not a trade. Offer a piece where you can take back."))
        return None

    def _follows_instruction(self, game: Game, move: Move) -> bool:
        if self.goal is Goal.MOST:
            return len(move.captured) == max(len(one.captured) for one in game.legal_moves())
        return self.goal is Goal.MOVE and (not self.to or move.target in self.to)

    def _instruction(self, game: Game) -> Words:
        return [self.say, *self.then][len(game.moves) // 2]
