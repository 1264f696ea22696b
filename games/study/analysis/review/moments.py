"""A mistake as an exercise: the position before it, and a better move to find."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from django.urls import reverse

from games.ai import tactics
from games.ai.analysis import Line
from games.engine import Game, Move
from games.study.analysis.findings import examine_for_review
from games.study.analysis.review import verdicts
from games.study.analysis.review.causes import Turn
from games.study.analysis.review.sentences import TOPICS, Kind, Say
from games.study.learn import course, exercises, refutations
from games.study.learn.exercises import Feedback, Replay, Result, RunSearch, hint_at, wrong_moves

KEY_MOMENTS = 3


@dataclass(frozen=True)
class MistakeExercise:
    turn: Turn
    # Of the move in its game. Practice keeps only the position.
    number: int | None = None

    @cached_property
    def verdict(self) -> verdicts.Verdict:
        return verdicts.judge(self.turn)

    def opening(self, url: str) -> dict[str, Any]:
        kind = self.verdict.kind
        return exercises.opening(self, url) | {"lesson": kind and lesson_link(kind)}

    def game(self, moves: Sequence[str] = ()) -> Game:
        if moves:
            raise wrong_moves()
        state = self.turn.state
        return Game(state.ruleset, state.draws, state.fen, quiet=state.quiet)

    def prompt(self) -> Feedback:
        turn = self.turn
        played = Say.ON_MOVE if self.number else Say.YOU_PLAYED
        headline, detail = played(number=self.number, move=turn.played), turn.say(Say.FIND_BETTER)
        return Feedback(self.game(), Result.PROMPT, headline, detail, bad_arrows=[turn.played])

    def hint(self, game: Game, is_second: bool, run_search: RunSearch) -> Feedback:
        hint = hint_at(game, self.turn.before.moves[0], is_second, self._summary)
        return replace(hint, bad_arrows=[self.turn.played])

    def solution(self) -> Feedback:
        return self._finish(Result.REVEALED, Say.WAS_BETTER, self.turn.before)

    def answer(self, game: Game, move: Move, run_search: RunSearch) -> Feedback:
        turn, reached = self.turn, self.turn.state.after(move)
        if reached == turn.reached:
            return self._refusal(Say.SAME_AGAIN, turn)
        if reached == turn.state.after(turn.before.moves[0]):
            return self._finish(Result.SOLVED, Say.FOUND, turn.before)
        tried = Turn(turn.state, move, turn.before, run_search(lambda: examine_for_review(reached)))
        if verdicts.judge(tried).is_sound and tried.after.score < turn.after.score:
            return self._finish(Result.SOLVED, Say.FOUND, Line(tried.line, -tried.after.score))
        return self._refusal(Say.NOT_BETTER, tried)

    @property
    def _summary(self) -> str:
        return Say.SUMMARY(move=self.turn.played, sentence=self.verdict.sentence)

    def _refusal(self, headline: Say, tried: Turn) -> Feedback:
        verdict = verdicts.judge(tried)
        if verdict.sentence and verdict.demonstration[0] == tried.played:
            sentence, line = verdict.sentence, verdict.demonstration[1:]
        else:
            why = refutations.refute(tried.state, tried.played, tried.after)
            sentence, line = why.sentence if why.is_concrete else Say.THERE_IS_BETTER(), why.line
        said = headline(move=tried.played)
        return Feedback(
            self.game(), Result.WRONG, said, sentence, bad_arrows=[self.turn.played], refutation=line
        )

    def _finish(self, result: Result, headline: Say, better: Line) -> Feedback:
        turn, verdict, move = self.turn, self.verdict, better.moves[0]
        shows_played = verdict.demonstration[:1] == (turn.played,)
        happened = verdict.demonstration if shows_played else tactics.until_settled(turn.state, turn.line)
        line, point = verdicts.better_line(turn.state, better)
        marks = verdict.marks if shows_played else ()
        replays = [
            Replay(happened, Say.HAPPENED(move=turn.played), verdict.sentence, marks=marks),
            Replay(line, Say.COULD_HAVE(move=move), point, is_better=True),
        ]
        return Feedback(
            self.game(), result, headline(move=move), self._summary, [move], [turn.played], replays=replays
        )


def lesson_link(kind: Kind) -> dict[str, str]:
    lesson = course.by_slug()[TOPICS[kind].lesson]
    return {"title": lesson.title, "url": reverse("lesson", args=[lesson.slug])}
