"""Deletes old rows, a batch at a time. A game that an account or a tournament has is never deleted."""

from datetime import timedelta
from typing import Any

from django.contrib.sessions.models import Session
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from accounts.models import Receipt
from games.models import Invitation, Match, PageCode, Seat, Source

BATCH = 200
# Until then, a latecomer is told what became of the code.
CODE_REMEMBERED = timedelta(days=7)
GUEST_GAME_ABANDONED = timedelta(days=90)
# After its end. A guest's cookie lasts as long.
GUEST_GAME_KEPT = timedelta(days=365)


def delete_abandoned_games() -> None:
    long_ago = timezone.now() - GUEST_GAME_ABANDONED
    delete_batch(
        _games_of_guests().filter(finished_at=None, created_at__lt=long_ago, updated_at__lt=long_ago)
    )


def delete_old_guest_games() -> None:
    """A game that has an account is looked at again in a year, as the account may be deleted meanwhile."""
    due = list(Match.objects.filter(kept_until__lt=timezone.now()).values_list("id", flat=True)[:BATCH])
    _games_of_guests().filter(id__in=due).delete()
    Match.objects.filter(id__in=due).update(kept_until=timezone.now() + GUEST_GAME_KEPT)


def delete_old_invitations() -> None:
    stale = Invitation.objects.filter(is_open=False, expires_at__lt=timezone.now() - CODE_REMEMBERED)
    codes = dict(stale.values_list("match_id", "was_used")[:BATCH])
    unanswered = [match_id for match_id, was_used in codes.items() if not was_used]
    delete_batch(_games_of_guests().filter(id__in=unanswered))
    delete_batch(stale.filter(match_id__in=codes))


def delete_released_codes() -> None:
    delete_batch(PageCode.objects.filter(expires_at__lt=timezone.now()))


def delete_expired_sessions() -> None:
    """Django's `clearsessions` deletes them all in one statement, which would hold up moves on SQLite."""
    delete_batch(Session.objects.filter(expire_date__lt=timezone.now()))


def delete_old_receipts() -> None:
    delete_batch(Receipt.objects.filter(expires_at__lt=timezone.now()))


def _games_of_guests() -> QuerySet[Match]:
    has_account = Exists(Seat.objects.filter(match=OuterRef("pk"), user__isnull=False))
    return Match.objects.exclude(has_account).exclude(source=Source.TOURNAMENT)


def delete_batch(rows: QuerySet[Any]) -> None:
    rows.filter(pk__in=list(rows.values_list("pk", flat=True)[:BATCH])).delete()
