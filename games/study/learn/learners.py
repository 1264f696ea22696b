"""A visitor's record of learning: finding it, counting their days, and moving it to their account."""

from datetime import timedelta
from functools import cache
from typing import Any
from zoneinfo import available_timezones

from django.db import transaction
from django.utils import timezone

from accounts.identity.visitors import Visitor
from games.study.models import Attempt, Completion, Learner, Mistake, ReviewedGame, SolvedProblem

_time_zones = cache(available_timezones)


def find(visitor: Visitor) -> Learner | None:
    """Stores nothing, so that reading a page leaves no trace."""
    return Learner.objects.owned_by(visitor).first()


def lock(visitor: Visitor, time_zone: str = "") -> Learner:
    """Call it in a transaction. The visitor's other requests then wait until that ends."""
    rows = Learner.objects.select_for_update()
    learner, _ = rows.get_or_create(user_id=visitor.user_id, guest=visitor.guest)
    if time_zone in _time_zones():
        learner.time_zone = time_zone
    learner.active_at = timezone.now()
    learner.save(update_fields=["time_zone", "active_at"])
    return learner


def count_today(learner: Learner) -> None:
    # After a flight to the west, the last day may be later than today.
    if learner.last_day is None or learner.last_day < learner.today:
        learner.streak, learner.last_day = learner.current_streak + 1, learner.today
        learner.save(update_fields=["streak", "last_day"])


@transaction.atomic
def hand_over(guest: Visitor, account: Visitor) -> None:
    """Where both have the same puzzle, lesson, position or game, the account's stands."""
    if not (old := Learner.objects.owned_by(guest).select_for_update().first()):
        return
    learner = lock(account, old.time_zone)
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


def export(account: Visitor) -> dict[str, Any]:
    if not (learner := find(account)):
        return {"puzzles": []}
    mistake = ("ruleset", "draws", "fen", "played", "made_at", "due_at", "solved")
    learning = {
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
    return {
        "puzzles": list(learner.attempts.values("puzzle", "finished", "unaided", "at")),
        "learning": learning,
    }
