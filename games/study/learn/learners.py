"""A visitor's record of learning: finding it, and counting their days."""

from datetime import date, timedelta
from functools import cache
from zoneinfo import available_timezones

from django.utils import timezone

from accounts.identity.visitors import Visitor
from games.study.models import Learner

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


def count_days(learner: Learner, days: set[date]) -> None:
    """Adds days on which they solved something. The streak is the run that ends on the last of all."""
    if not days:
        return
    known = (
        {learner.last_day - timedelta(days=back) for back in range(learner.streak)}
        if learner.last_day
        else set()
    )
    every, streak = known | days, 1
    last = max(every)
    while last - timedelta(days=streak) in every:
        streak += 1
    if (streak, last) != (learner.streak, learner.last_day):
        learner.streak, learner.last_day = streak, last
        learner.save(update_fields=["streak", "last_day"])
