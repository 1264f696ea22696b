"""Counts a day's games, players and lessons. Each query reads that day's range of an index."""

from collections import Counter
from datetime import UTC, date, datetime, time, timedelta

from django.db.models import Count, Exists, Min, OuterRef, Q
from django.utils import timezone

from accounts.models import User
from games.desk.models.figures import DAYS_KEPT, DailyTotals
from games.engine import Ruleset
from games.models import Match, Seat, Source
from games.study.models import Attempt, Completion
from games.upkeep.tidying import GUEST_GAME_ABANDONED

DAY = timedelta(days=1)
# Of today's count. With several servers, the first to come does it.
FRESH_FOR = timedelta(seconds=45)
# After its end, a day is counted once more, for what was played offline.
LAST_COUNT_AFTER = timedelta(days=7)
KINDS = ("ai", "screen", "live", "slow", "tournament")
_TIMES = ((Match, "started_at"), (User, "date_joined"), (Completion, "at"), (Attempt, "at"))


def days_due() -> list[date]:
    """The latest first, back to the first day of which anything is stored."""
    now = timezone.now()
    counted = dict(DailyTotals.objects.values_list("day", "counted_at"))
    firsts = (model._default_manager.aggregate(first=Min(field))["first"] for model, field in _TIMES)
    first = min([now.date(), *counted, *(moment.date() for moment in firsts if moment)])
    days = (now.date() - age * DAY for age in range(DAYS_KEPT))
    return [day for day in days if day >= first and _is_due(day, counted.get(day), now)]


def _is_due(day: date, counted_at: datetime | None, now: datetime) -> bool:
    if counted_at is None:
        return True
    end = _start_of(day + DAY)
    if now - _start_of(day) > GUEST_GAME_ABANDONED:
        return False  # The site was off for long, and a new count would miss the games tidied away.
    if now < end:
        return now - counted_at >= FRESH_FOR
    return any(counted_at < moment <= now for moment in (end, end + LAST_COUNT_AFTER))


def count(day: date) -> None:
    """It reads outside any transaction, so SQLite's write lock is held only to save one row."""
    now = timezone.now()
    counts = _games(day) | _players(day) | _learning(day)
    DailyTotals.objects.update_or_create(day=day, defaults={"counts": counts, "counted_at": now})


def delete_old() -> None:
    old = DailyTotals.objects.filter(day__lte=timezone.now().date() - DAYS_KEPT * DAY)
    if old.exists():  # Mostly there is none, and on SQLite a delete would take the write lock.
        old.delete()


def _games(day: date) -> dict[str, int]:
    has_ai = Exists(Seat.objects.filter(match=OuterRef("pk"), ai_level__isnull=False))
    begun = Match.objects.filter(_during(day, "started_at")).annotate(has_ai=has_ai)
    groups = begun.values_list("kind", "source", "has_ai", "ruleset").annotate(Count("pk"))
    games = Counter(dict.fromkeys([*KINDS, *Ruleset], 0))
    for kind, source, is_against_ai, ruleset, number in groups:
        games["tournament" if source == Source.TOURNAMENT else "ai" if is_against_ai else kind] += number
        games[ruleset] += number
    return {f"games_{name}": number for name, number in games.items()}


def _players(day: date) -> dict[str, int]:
    seated = Seat.objects.filter(_during(day, "match__started_at")).values_list("user", "guest")
    learners = (
        model._default_manager.filter(_during(day, "at")).values_list("learner__user", "learner__guest")
        for model in (Completion, Attempt)
    )
    players = list(seated.union(*learners))
    accounts = {user for user, _ in players if user}
    joined = set(User.objects.filter(_during(day, "date_joined")).values_list("pk", flat=True))
    return {
        "accounts": len(accounts),
        "guests": len({guest for user, guest in players if guest and not user}),
        "new_accounts": len(joined),
        "returning_accounts": len(accounts - joined),
    }


def _learning(day: date) -> dict[str, int]:
    # The key of a lesson's step has a second colon.
    is_lesson = Q(exercise__startswith="lesson:") & ~Q(exercise__regex=":.*:")
    completed = Completion.objects.filter(_during(day, "at")).aggregate(
        lessons=Count("pk", filter=is_lesson), drills=Count("pk", filter=Q(exercise__startswith="drill:"))
    )
    return completed | {"puzzles": Attempt.objects.filter(_during(day, "at")).count()}


def _during(day: date, field: str) -> Q:
    """Django's `__date` would use no index."""
    return Q(**{f"{field}__gte": _start_of(day), f"{field}__lt": _start_of(day + DAY)})


def _start_of(day: date) -> datetime:
    return datetime.combine(day, time(), UTC)
