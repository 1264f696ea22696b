"""The rows that wait to be sent. All of it is synchronous, and none of it talks to a mail server."""

from collections.abc import Iterable
from copy import copy
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from accounts.models import Mailbox, News, Notification, User
from accounts.notifications.mail import Mail
from accounts.notifications.transport import Transport

# A player is told once, by the first of these that reaches them.
TRANSPORTS: list[type[Transport]] = [Mail]
# Time for the player to see it on the site, and for other news to join it.
DELAY = timedelta(minutes=1)
# Between two mails to one player.
GAP = timedelta(minutes=10)
# Longer than a send can take. For this long, no second sender is given the same player's mail.
SENDING = timedelta(minutes=20)
LONGEST_RETRY = timedelta(hours=1)
GIVE_UP_AFTER = timedelta(days=14)
_PLAYERS_A_ROUND = 50


@dataclass(frozen=True)
class Batch:
    """What goes into one message."""

    user: User
    transport: Transport
    notifications: list[Notification]

    @property
    def rows(self) -> QuerySet[Notification]:
        return Notification.objects.filter(pk__in=[row.pk for row in self.notifications])


def add(user_id: int | None, kind: News, subject_id: str, at: datetime | None = None) -> None:
    """Call inside the transaction that makes the news. The player's choices are read when it is sent."""
    if _is_open() and user_id:
        at = at or timezone.now()
        row = Notification(user_id=user_id, kind=kind, subject_id=subject_id, made_for=at, send_at=at + DELAY)
        Notification.objects.bulk_create([row], ignore_conflicts=True)


def replace(user_id: int | None, kind: News, subject_id: str) -> None:
    """Like `add`. An earlier row may be in a mail that is under way, and would be deleted after it."""
    if _is_open() and user_id:
        Notification.objects.filter(user_id=user_id, kind=kind, subject_id=subject_id).delete()
        add(user_id, kind, subject_id)


def discard(subject_id: str, kinds: Iterable[News] = News) -> None:
    if _is_open():
        Notification.objects.filter(subject_id=subject_id, kind__in=list(kinds)).delete()


def discard_seen(user_id: int | None, subject_ids: Iterable[str]) -> None:
    """A reminder stays: it is for a player who has seen the move, and has not answered it."""
    if _is_open() and user_id:
        seen = _current(user_id).filter(subject_id__in=subject_ids).exclude(kind=News.DEADLINE)
        # Mostly there is none, and on SQLite a delete would take the write lock.
        if seen.exists():
            seen.delete()


@transaction.atomic
def postpone(notification: Notification, made_for: datetime) -> None:
    """Under a new id, so that it is no longer part of its batch. It waits for `DELAY` at least."""
    row = copy(notification)
    if Notification.objects.filter(pk=row.pk).delete()[0]:
        row.pk, row.made_for, row.send_at = None, made_for, max(made_for, timezone.now()) + DELAY
        Notification.objects.bulk_create([row], ignore_conflicts=True)


def players_due() -> list[int]:
    due = Notification.objects.filter(send_at__lte=timezone.now()).order_by("send_at")
    return list(dict.fromkeys(due.values_list("user_id", flat=True)[:_PLAYERS_A_ROUND]))


@transaction.atomic
def take(user_id: int) -> Batch | None:
    """The rows stay until `settle`. If this server dies first, they fall due again after `SENDING`."""
    now, rows = timezone.now(), _current(user_id)
    if not (user := User.objects.filter(pk=user_id).first()):
        return None
    mailbox, _ = Mailbox.objects.select_for_update().get_or_create(user=user, defaults={"next_mail_at": now})
    if mailbox.next_mail_at > now:
        rows.update(send_at=mailbox.next_mail_at)
        return None
    transport, wanted = _transport_for(user)
    rows.exclude(kind__in=wanted, made_for__gt=now - GIVE_UP_AFTER).delete()
    if not (transport and (notifications := list(rows.order_by("made_for", "pk")))):
        return None
    batch = Batch(user, transport, notifications)
    _wait_until(batch, now + SENDING)
    return batch


@transaction.atomic
def settle(batch: Batch, *, was_sent: bool) -> None:
    """It has been sent, or there is no need to."""
    # The mailbox first, as in `take`, or two servers could deadlock.
    _wait_until(batch, timezone.now() + (GAP if was_sent else timedelta()))
    batch.rows.delete()


@transaction.atomic
def retry_later(batch: Batch) -> None:
    """After a minute, then two, then four, up to `LONGEST_RETRY`."""
    failures = max(row.failures for row in batch.notifications)
    _wait_until(batch, timezone.now() + min(DELAY * 2 ** min(failures, 10), LONGEST_RETRY))
    batch.rows.update(failures=F("failures") + 1)


def _is_open() -> bool:
    return any(transport.is_set_up() for transport in TRANSPORTS)


def _transport_for(user: User) -> tuple[Transport | None, list[News]]:
    """With the kinds of news that the player wants by it."""
    for transport in (one(user) for one in TRANSPORTS if one.is_set_up() and user.is_active):
        if wanted := transport.wanted_kinds():
            return transport, wanted
    return None, []


def _current(user_id: int) -> QuerySet[Notification]:
    return Notification.objects.filter(user_id=user_id, made_for__lte=timezone.now())


def _wait_until(batch: Batch, moment: datetime) -> None:
    """Also for the news that came during the send, and was put off until the end of `SENDING`."""
    Mailbox.objects.filter(user=batch.user).update(next_mail_at=moment)
    _current(batch.user.pk).filter(send_at__gt=max(moment, timezone.now() + DELAY)).update(send_at=moment)
    batch.rows.update(send_at=moment)
