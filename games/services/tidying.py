"""Clears away what nobody will come back for, a batch at a time. Never a game that an account sits in."""

from datetime import timedelta
from typing import Any

from django.contrib.sessions.models import Session
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from games.models import Invitation, Match, Seat, Seeker

BATCH = 200
# Until then, a latecomer is told what became of the code.
CODE_REMEMBERED = timedelta(days=7)
GUEST_GAME_ABANDONED = timedelta(days=90)
SEEKER_FORGOTTEN = timedelta(days=1)


def clear_away() -> None:
    now = timezone.now()
    of_guests = Match.objects.exclude(Exists(Seat.objects.filter(match=OuterRef("pk"), user__isnull=False)))
    long_ago = now - GUEST_GAME_ABANDONED
    _delete_batch(of_guests.filter(finished_at=None, created_at__lt=long_ago, updated_at__lt=long_ago))

    stale = Invitation.objects.filter(is_open=False, expires_at__lt=now - CODE_REMEMBERED)
    codes = dict(stale.values_list("match_id", "was_used")[:BATCH])
    _delete_batch(of_guests.filter(id__in=[match_id for match_id, was_used in codes.items() if not was_used]))
    _delete_batch(stale.filter(match_id__in=codes))

    _delete_batch(Seeker.objects.filter(seen_at__lt=now - SEEKER_FORGOTTEN))
    _delete_batch(Session.objects.filter(expire_date__lt=now))


def _delete_batch(rows: QuerySet[Any]) -> None:
    rows.filter(pk__in=list(rows.values_list("pk", flat=True)[:BATCH])).delete()
