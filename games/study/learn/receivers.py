from datetime import timedelta
from typing import Any

from django.db import transaction
from django.dispatch import receiver
from django.http import HttpRequest

from accounts.identity.visitors import Visitor, player_of
from accounts.signals import exporting_data, guest_signed_in
from games.engine import Game
from games.study.analysis.views import analysing
from games.study.learn import learners, puzzles
from games.study.learn.exercises import Result
from games.study.learn.puzzles import attempts, judging
from games.study.models import Attempt, Completion, Learner, Mistake, ReviewedGame, SolvedProblem


@receiver(guest_signed_in)
@transaction.atomic
def _hand_over(guest: Visitor, account: Visitor, **kwargs: Any) -> None:
    """Where both have the same puzzle, lesson, position or game, the account's stands."""
    if not (old := Learner.objects.owned_by(guest).select_for_update().first()):
        return
    learner = learners.lock(account, old.time_zone)
    keys = {
        Attempt: "puzzle",
        Completion: "exercise",
        Mistake: "fen",
        ReviewedGame: "match_id",
        SolvedProblem: "game_id",
    }
    for model, key in keys.items():
        own = model._default_manager.filter(learner=learner).values(key)
        model._default_manager.filter(learner=old).exclude(**{f"{key}__in": own}).update(learner=learner)
    if old.deviation < learner.deviation:
        learner.glicko, learner.rated_at = old.glicko, old.rated_at
    _join_streaks(learner, old)
    learner.save()
    learner.forget_oldest()
    old.delete()


def _join_streaks(learner: Learner, other: Learner) -> None:
    """The later run of days stands, with the earlier one if they touch."""
    runs = sorted((one.last_day, one.streak) for one in (learner, other) if one.last_day)
    if not runs:
        return
    (earlier_end, earlier_days), (end, days) = runs[0], runs[-1]
    if earlier_end >= end - timedelta(days=days):
        days = max(days, earlier_days + (end - earlier_end).days)
    learner.last_day, learner.streak = end, days


@receiver(exporting_data)
def _export(account: Visitor, data: dict[str, Any], **kwargs: Any) -> None:
    if not (learner := learners.find(account)):
        data["puzzles"] = []
        return
    data["puzzles"] = list(learner.attempts.values("puzzle", "finished", "unaided", "at"))
    mistake = ("ruleset", "draws", "fen", "played", "made_at", "due_at", "solved")
    data["learning"] = {
        "time_zone": learner.time_zone,
        "streak": learner.streak,
        "last_day": learner.last_day,
        "puzzle_rating": learner.rated_at and {"rating": learner.rating, "deviation": learner.deviation},
        "completed": list(learner.completions.order_by("at").values("exercise", "at")),
        "solved_problems": list(learner.problems.values("game__collection_id", "game__number")),
        "practice": list(learner.mistakes.order_by("made_at").values(*mistake)),
        "reviewed_games": list(
            learner.games.order_by("played_at").values("match_id", "played_at", "mistakes")
        ),
    }


@receiver(analysing)
def _count_as_hint(request: HttpRequest, game: Game, **kwargs: Any) -> None:
    """The engine's line gives a puzzle's answer away."""
    if puzzle := puzzles.by_id().get(judging.puzzle_id(game.state.ruleset, game.states[0].fen)):
        own = Learner.objects.owned_by(player := player_of(request))
        if not Attempt.objects.filter(learner__in=own, puzzle=puzzle.id).exists():
            with transaction.atomic():
                attempts.record(learners.lock(player), puzzle, Result.HINT)
