"""The rows that wait to be sent, one for each transport. All of it is synchronous, and none of it sends."""

from collections.abc import Iterable
from copy import copy
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from accounts.identity.visitors import Visitor
from accounts.models import Lease, News, Notification
from accounts.notifications.mail import Mail
from accounts.notifications.push import Push
from accounts.notifications.transport import Transport

TRANSPORTS: list[type[Transport]] = [Mail, Push]
SHORTEST_RETRY = timedelta(minutes=1)
LONGEST_RETRY = timedelta(hours=1)
_PLAYERS_A_ROUND = 50


@dataclass(frozen=True)
class Batch:
    """What goes into one message."""

    transport: Transport
    notifications: list[Notification]

    @property
    def rows(self) -> QuerySet[Notification]:
        return Notification.objects.filter(pk__in=[row.pk for row in self.notifications])


def add(
    visitor: Visitor, kind: News, subject_id: str, at: datetime | None = None, *, is_live: bool = False
) -> None:
    """Call inside the transaction that makes the news. The player's choices are read when it is sent."""
    add_all([(visitor, subject_id)], kind, at, is_live=is_live)


def add_all(
    subjects: Iterable[tuple[Visitor, str]], kind: News, at: datetime | None = None, *, is_live: bool = False
) -> None:
    """Live news is stale within minutes, so only an instant transport takes it."""
    at, subjects = at or timezone.now(), [(visitor, one) for visitor, one in subjects if visitor.key]
    rows = []
    for transport in (one for one in TRANSPORTS if subjects and (one.is_instant or not is_live)):
        reached = set(transport.may_reach([visitor for visitor, _ in subjects]))
        shared = {"transport": transport.name, "kind": kind, "made_for": at, "send_at": at + transport.delay}
        rows += [
            Notification(**who.as_owner, subject_id=one, **shared) for who, one in subjects if who in reached
        ]
    Notification.objects.bulk_create(rows, ignore_conflicts=True)


def replace(visitor: Visitor, kind: News, subject_id: str, *, is_live: bool = False) -> None:
    """Like `add`. An earlier row may be in a message that is under way, and would be deleted after it."""
    if visitor.key:
        _delete(Notification.objects.filter(**visitor.as_owner, kind=kind, subject_id=subject_id))
        add(visitor, kind, subject_id, is_live=is_live)


def discard(subject_id: str, kinds: Iterable[News] = News) -> None:
    _delete(Notification.objects.filter(subject_id=subject_id, kind__in=list(kinds)))


def discard_seen(visitor: Visitor, subject_ids: Iterable[str]) -> None:
    """A reminder stays: it is for a player who has seen the move, and has not answered it."""
    if visitor.key:
        _delete(_current(visitor).filter(subject_id__in=subject_ids).exclude(kind=News.DEADLINE))


@transaction.atomic
def postpone(notification: Notification, made_for: datetime) -> None:
    """Under a new id, so that it is no longer part of its batch. It waits for a minute at least."""
    row = copy(notification)
    if Notification.objects.filter(pk=row.pk).delete()[0]:
        row.pk, row.made_for, row.send_at = None, made_for, max(made_for, timezone.now()) + SHORTEST_RETRY
        Notification.objects.bulk_create([row], ignore_conflicts=True)


def players_due(transport: type[Transport]) -> list[Visitor]:
    due = Notification.objects.filter(transport=transport.name, send_at__lte=timezone.now())
    owners = due.order_by("send_at").values_list("user_id", "guest")[:_PLAYERS_A_ROUND]
    return [Visitor(*owner) for owner in dict.fromkeys(owners)]


@transaction.atomic
def take(transport: Transport) -> Batch | None:
    """The rows stay until `settle`. If this server dies first, they fall due again when its lease ends."""
    now, rows = timezone.now(), _queue_of(transport)
    leases = Lease.objects.select_for_update()
    lease, _ = leases.get_or_create(recipient=_recipient(transport), defaults={"until": now})
    if lease.until > now:
        rows.filter(send_at__lt=lease.until).update(send_at=lease.until)
        return None
    wanted = [] if transport.user and not transport.user.is_active else transport.wanted_kinds()
    rows.exclude(kind__in=wanted, made_for__gt=now - transport.give_up_after).delete()
    if not (notifications := list(rows.order_by("made_for", "pk"))):
        return None
    batch = Batch(transport, notifications)
    _wait_until(batch, now + transport.sending)
    return batch


@transaction.atomic
def settle(batch: Batch, *, was_sent: bool) -> None:
    """It has been sent, or there is no need to."""
    # The lease first, as in `take`, or two servers could deadlock.
    _wait_until(batch, timezone.now() + (batch.transport.gap if was_sent else timedelta()))
    batch.rows.delete()


@transaction.atomic
def retry_later(batch: Batch) -> None:
    """After a minute, then two, then four, up to `LONGEST_RETRY`."""
    failures = max(row.failures for row in batch.notifications)
    _wait_until(batch, timezone.now() + min(SHORTEST_RETRY * 2 ** min(failures, 10), LONGEST_RETRY))
    batch.rows.update(failures=F("failures") + 1)


def ended_leases() -> QuerySet[Lease]:
    return Lease.objects.filter(until__lt=timezone.now())


def _delete(rows: QuerySet[Notification]) -> None:
    # Mostly there is none, and on SQLite a delete would take the write lock.
    if rows.exists():
        rows.delete()


def _current(visitor: Visitor) -> QuerySet[Notification]:
    return Notification.objects.filter(**visitor.as_owner, made_for__lte=timezone.now())


def _queue_of(transport: Transport) -> QuerySet[Notification]:
    return _current(transport.visitor).filter(transport=transport.name)


def _recipient(transport: Transport) -> str:
    return f"{transport.name}:{transport.visitor.key}"


def _wait_until(batch: Batch, moment: datetime) -> None:
    """Also for the news that came during the send, and was put off until the end of the lease."""
    transport = batch.transport
    Lease.objects.filter(recipient=_recipient(transport)).update(until=moment)
    put_off = _queue_of(transport).filter(send_at__gt=max(moment, timezone.now() + SHORTEST_RETRY))
    put_off.update(send_at=moment)
    batch.rows.update(send_at=moment)
