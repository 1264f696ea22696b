"""A visitor's record of learning: finding it, and counting their days."""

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


def count_today(learner: Learner) -> None:
    # After a flight to the west, the last day may be later than today.
    if learner.last_day is None or learner.last_day < learner.today:
        learner.streak, learner.last_day = learner.current_streak + 1, learner.today
        learner.save(update_fields=["streak", "last_day"])
