"""Connects the core to the signals: results, broadcasts, and changes to accounts."""

from contextlib import suppress
from datetime import datetime, timedelta
from typing import Any

from django.dispatch import receiver

from accounts.identity.visitors import Visitor
from accounts.models import User
from accounts.signals import (
    account_closing,
    challengers_changed,
    guest_signed_in,
    player_blocked,
    username_changed,
)
from games.correspondence import holidays, reminders
from games.engine import Outcome, Reason
from games.errors import RefusedError
from games.lobby import challenges, seeks
from games.models import Match, Seat
from games.my_games import ownership
from games.news import notices
from games.play import playing, records, timing
from games.play.signals import match_changed, match_finished, slow_game_changed
from games.upkeep import heartbeat
from games.workers import broadcast

match_changed.connect(broadcast.publish_change)
match_changed.connect(notices.on_change)
slow_game_changed.connect(reminders.on_change)


@receiver(heartbeat.outage_ended)
def _credit_outage(outage: timedelta, now: datetime, **kwargs: Any) -> None:
    timing.credit_outage(outage, now)


@receiver(match_finished)
def _record_result(match: Match, **kwargs: Any) -> None:
    records.record(match)
    notices.on_finish(match)


@receiver(challengers_changed)
def _decline_unwelcome(user: User, **kwargs: Any) -> None:
    for match in challenges.received_by(Visitor(user.pk)):
        if challenges.why_unwelcome(match.seat[match.challenger_side].owner, user):
            challenges.decline(match, Visitor(user.pk))


@receiver(player_blocked)
def _close_challenges(visitor: Visitor, other: Visitor, **kwargs: Any) -> None:
    for challenged, challenger in ((visitor, other), (other, visitor)):
        for match in challenges.received_by(challenged):
            if not match.sides_of(challenger):
                continue
            if challenged == visitor:
                challenges.decline(match, visitor)
            else:
                playing.impose(match, Outcome(None, Reason.ABORTED))


@receiver(username_changed)
def _show_new_name(user: User, **kwargs: Any) -> None:
    for match_id in ownership.unfinished_ids(Visitor(user.pk)):
        ownership.resend(match_id)


@receiver(guest_signed_in)
def _adopt_games(guest: Visitor, account: Visitor, **kwargs: Any) -> bool:
    match_ids = ownership.next_to_adopt(guest)
    for match_id in match_ids:
        with suppress(RefusedError):  # It is busy, and is tried again; or it has just been cleared away.
            ownership.adopt(match_id, guest, account)
    return bool(match_ids)


@receiver(guest_signed_in)
def _adopt_seeks_and_holidays(guest: Visitor, account: Visitor, **kwargs: Any) -> None:
    seeks.hand_over(guest, account)
    holidays.hand_over(guest, account)


@receiver(account_closing)
def _resign_games(account: Visitor, **kwargs: Any) -> None:
    for match_id in ownership.unfinished_ids(account):
        ownership.give_up(match_id, account)
    for match in challenges.received_by(account):
        challenges.decline(match, account)
    Seat.objects.owned_by(account).update(rating=None, rating_change=None, nickname="")
