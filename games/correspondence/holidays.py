"""Holidays, during which a player's clock stands still in their slow games outside tournaments."""

import math
from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts.identity.visitors import Visitor
from accounts.models import News
from accounts.notifications import outbox
from games.correspondence import reminders
from games.correspondence.timing import DaysPerMove
from games.engine.messages import gettext_noop as _
from games.engine.messages import ngettext_noop
from games.errors import Refusal
from games.models import Holiday, Kind, Match, Source, Status
from games.play import open_games, store
from games.upkeep import heartbeat

DAYS_A_YEAR = 21
_DAY = timedelta(days=1)


class HolidayRefusal(Refusal):
    NOT_DAYS = "bad_choice", _("A holiday lasts a whole number of days, from 1 up.")
    ALREADY = "not_allowed", _("You are on holiday already.")
    NO_GAMES = "not_allowed", _("A holiday is for slow games outside tournaments, and you have none.")
    TOO_LONG = (
        "not_allowed",
        ngettext_noop(
            "You have {count} day of holiday left this year.",
            "You have {count} days of holiday left this year.",
        ),
    )


def current(visitor: Visitor) -> Holiday | None:
    return Holiday.objects.owned_by(visitor).filter(ends_at__gt=timezone.now()).order_by("ends_at").last()


def days_left(visitor: Visitor) -> int:
    """A holiday counts in the year in which it began, and a day that was begun counts whole."""
    taken = Holiday.objects.owned_by(visitor).filter(starts_at__year=timezone.now().year)
    return max(0, DAYS_A_YEAR - sum(max(1, math.ceil((one.ends_at - one.starts_at) / _DAY)) for one in taken))


def games_of(visitor: Visitor) -> QuerySet[Match]:
    slow = open_games.unfinished_of(visitor).filter(kind=Kind.SLOW, status=Status.PLAYING)
    return slow.exclude(source=Source.TOURNAMENT).order_by("id")


@transaction.atomic
def begin(visitor: Visitor, days: int) -> None:
    heartbeat.lock_site()  # A guest has no row of their own to lock.
    if days < 1:
        raise HolidayRefusal.NOT_DAYS.error()
    if current(visitor):
        raise HolidayRefusal.ALREADY.error()
    if not games_of(visitor).exists():
        raise HolidayRefusal.NO_GAMES.error()
    if days > (left := days_left(visitor)):
        raise HolidayRefusal.TOO_LONG.error(count=left)
    now = timezone.now()
    Holiday.objects.create(**visitor.as_owner, starts_at=now, ends_at=now + days * _DAY)
    _update_games(visitor)


@transaction.atomic
def end(visitor: Visitor) -> None:
    heartbeat.lock_site()
    now = timezone.now()
    if Holiday.objects.owned_by(visitor).filter(ends_at__gt=now).update(ends_at=now):
        _update_games(visitor)


@transaction.atomic
def hand_over(guest: Visitor, account: Visitor) -> None:
    """Call once the guest's games are the account's. Either's holiday then covers them all."""
    Holiday.objects.owned_by(guest).update(**account.as_owner)
    if current(account):
        _update_games(account)


def expired() -> QuerySet[Holiday]:
    return Holiday.objects.filter(ends_at__lt=timezone.now() - 366 * _DAY)


def _update_games(visitor: Visitor) -> None:
    """Each gets a new version, so that its opponent sees it, and a move made just now is timed again."""
    for match in games_of(visitor):
        _update_game(match, visitor)


@store.retry_on_conflict
def _update_game(match: Match, visitor: Visitor) -> Match:
    timer, now = DaysPerMove(match), timezone.now()
    deadline = timer.deadline()
    if deadline is None or deadline.at <= now:
        return match  # It is over, or is about to be.
    is_own_turn = match.state.turn in match.sides_of(visitor)
    if is_own_turn:
        timer.follow_holiday(now)
    store.commit(match, is_activity=False)
    if is_own_turn:
        outbox.discard(match.id, [News.DEADLINE])
        reminders.add_reminder(match)
    return match
