"""A game's review. Each request for it adds a few positions, so it needs no queue and survives a restart."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.utils import timezone

from games.ai.analysis import ENGINE_VERSION
from games.engine import Game, Side
from games.study.analysis.findings import Finding, RunSearch, Stored, examine_for_review
from games.study.analysis.review import verdicts
from games.study.analysis.review.causes import Turn
from games.study.models import REVIEW_LIFE, Review

POSITIONS_A_STEP = 6
MOST_TURNS = 600


@dataclass(frozen=True)
class Report:
    game: Game
    findings: Sequence[Stored]
    # A ballot's moves, which nobody chose.
    opening_turns: int = 0

    @property
    def is_whole(self) -> bool:
        return len(self.findings) == len(self.game.states)

    def turn(self, index: int) -> Turn:
        """Quicker than `turns`, which replays every line."""
        states = self.game.states
        before, after = (Finding.restored(states[at], self.findings[at]) for at in (index, index + 1))
        return Turn(states[index], self.game.moves[index], before, after)

    @cached_property
    def _lines(self) -> list[Finding]:
        return list(map(Finding.restored, self.game.states, self.findings))

    @cached_property
    def turns(self) -> list[Turn]:
        return verdicts.turns_of(self.game, self._lines)

    @cached_property
    def judged(self) -> list[verdicts.Verdict]:
        return [
            verdicts.Verdict("ballot") if index < self.opening_turns else verdicts.judge(turn)
            for index, turn in enumerate(self.turns)
        ]

    def mistakes_of(self, side: Side) -> list[int]:
        """The indexes of that side's mistakes that have a cause, the most instructive first."""
        turns, judged = self.turns, self.judged

        def worth(index: int) -> tuple[bool, float]:
            one = judged[index]
            return not turns[index].was_losing, one.loss + 0.5 * one.is_clear + 0.3 * one.is_serious

        own = [index for index, turn in enumerate(turns) if turn.state.turn is side and judged[index].kind]
        chosen: list[int] = []
        for index in sorted(own, key=worth, reverse=True):
            # A chance that was missed on several turns running is one mistake.
            nearby = [judged[other].better for other in chosen if abs(index - other) <= 6]
            if judged[index].better not in nearby:
                chosen.append(index)
        return chosen

    def as_json(self) -> dict[str, Any]:
        """How far the review has come, and once it is whole, the review."""
        progress = {"done": len(self.findings), "total": len(self.game.states)}
        if not self.is_whole:
            return progress
        # A side that only the draw rule can save is still behind.
        outlook = [
            round(line.lead if state.turn is Side.RED else -line.lead, 3)
            for state, line in zip(self.game.states, self._lines, strict=True)
        ]
        return progress | {
            "outlook": outlook,
            "turning_point": verdicts.turning_point(self.judged, outlook),
            "verdicts": [_as_json(verdict) for verdict in self.judged],
        }


def key_of(game: Game) -> str:
    start = game.states[0]
    parts = [start.ruleset, start.draws, start.fen, start.quiet, *game.moves]
    return hashlib.sha256(" ".join(map(str, parts)).encode()).hexdigest()


def advance(game: Game, run_search: RunSearch, opening_turns: int = 0) -> Report:
    review, _ = Review.objects.get_or_create(
        key=key_of(game),
        defaults={"engine_version": ENGINE_VERSION, "expires_at": timezone.now() + REVIEW_LIFE},
    )
    # Another engine's findings are made again, so that one review never mixes two.
    states, findings = game.states, review.findings if review.engine_version == ENGINE_VERSION else []
    if step := states[len(findings) : len(findings) + POSITIONS_A_STEP]:
        findings = findings + run_search(lambda: [examine_for_review(state).stored() for state in step])
        # If another reader got there first, theirs stands.
        unchanged = Review.objects.filter(
            key=review.key, engine_version=review.engine_version, positions_done=review.positions_done
        )
        unchanged.update(findings=findings, positions_done=len(findings), engine_version=ENGINE_VERSION)
    return Report(game, findings, opening_turns)


def stored_report(game: Game, opening_turns: int = 0) -> Report | None:
    """Only if it is whole. This never searches."""
    review = Review.objects.filter(key=key_of(game), engine_version=ENGINE_VERSION).first()
    report = Report(game, review.findings if review else [], opening_turns)
    return report if report.is_whole else None


def _as_json(verdict: verdicts.Verdict) -> dict[str, Any]:
    return {
        "grade": verdict.grade,
        "kind": verdict.kind or "",
        "sentence": verdict.sentence,
        "better": verdict.better and str(verdict.better),
        "demonstration": [str(move) for move in verdict.demonstration],
    }
