"""A game's review. Each request for it adds a few positions, so it needs no queue and survives a restart."""

import hashlib
from collections.abc import Callable
from typing import Any

from django.utils import timezone

from games.ai.analysis import ENGINE_VERSION, Line
from games.ai.scores import Score
from games.engine import Game, Side, State
from games.study.findings import examine
from games.study.models import REVIEW_LIFE, Review
from games.study.review import verdicts

POSITIONS_A_STEP = 6
MOST_TURNS = 600
_LINE_TURNS = 12

Stored = list[Any]


def key_of(game: Game) -> str:
    start = game.states[0]
    # A count of 0 is left out, so that reviews stored without one are still found.
    setting = [start.ruleset, start.draws, start.fen, *([str(start.quiet)] if start.quiet else [])]
    return hashlib.sha256(" ".join([*setting, *map(str, game.moves)]).encode()).hexdigest()


def advance(game: Game, run_search: Callable[[Callable[[], list[Stored]]], list[Stored]]) -> dict[str, Any]:
    """How far the review has come, and once it is whole, the review."""
    review, _ = Review.objects.get_or_create(
        key=key_of(game),
        defaults={"engine_version": ENGINE_VERSION, "expires_at": timezone.now() + REVIEW_LIFE},
    )
    # Another engine's findings are made again, so that one review never mixes two.
    states, findings = game.states, review.findings if review.engine_version == ENGINE_VERSION else []
    if step := states[len(findings) : len(findings) + POSITIONS_A_STEP]:
        findings = findings + run_search(lambda: [_stored(examine(state)) for state in step])
        # If another reader got there first, theirs stands.
        unchanged = Review.objects.filter(
            key=review.key, engine_version=review.engine_version, positions_done=review.positions_done
        )
        unchanged.update(findings=findings, positions_done=len(findings), engine_version=ENGINE_VERSION)
    progress = {"done": len(findings), "total": len(states)}
    if len(findings) < len(states):
        return progress
    return progress | _report(game, [_restored(*pair) for pair in zip(states, findings, strict=True)])


def _stored(finding: Line) -> Stored:
    return [finding.score.rank, " ".join(map(str, finding.moves[:_LINE_TURNS]))]


def _restored(state: State, stored: Stored) -> Line:
    line = []
    for text in stored[1].split():
        line.append(state.find_move(text))
        state = state.after(line[-1])
    return Line(tuple(line), Score.from_rank(stored[0]))


def _report(game: Game, findings: list[Line]) -> dict[str, Any]:
    judged = verdicts.judge_game(game, findings)
    scores = [
        finding.score if state.turn is Side.RED else -finding.score
        for state, finding in zip(game.states, findings, strict=True)
    ]
    expected = [round(score.expected_result, 3) for score in scores]
    return {
        "outlook": expected,
        "turning_point": verdicts.turning_point(judged, expected),
        "verdicts": [
            {
                "grade": verdict.grade,
                "kind": verdict.kind or "",
                "sentence": verdict.sentence,
                "better": verdict.better and str(verdict.better),
                "demonstration": [str(move) for move in verdict.demonstration],
            }
            for verdict in judged
        ],
    }
