"""Whose open pages are out of date. Every server reads these rows, so the news needs no Redis to cross."""

from collections.abc import Iterable
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts.identity.visitors import Visitor
from games.models import VisitorChange

# Longer than a row takes to be stored, and than the servers' clocks differ.
_MARGIN = timedelta(seconds=5)
# Longer than a busy server takes to look.
_KEPT = timedelta(minutes=5)


def note(visitors: Iterable[Visitor]) -> None:
    """Stored after the commit, and in order, so that it can be part of no deadlock."""
    keys = sorted({visitor.key for visitor in visitors} - {""})

    def store() -> None:
        rows = [VisitorChange(key, timezone.now()) for key in keys]
        VisitorChange.objects.bulk_create(
            rows, update_conflicts=True, unique_fields=["pk"], update_fields=["at"]
        )

    if keys:
        transaction.on_commit(store, robust=True)


def since(moment: datetime) -> dict[str, datetime]:
    """The time of each visitor's latest change, by their key. It has some from just before the moment too."""
    return dict(VisitorChange.objects.filter(at__gt=moment - _MARGIN).values_list("pk", "at"))


def old() -> QuerySet[VisitorChange]:
    return VisitorChange.objects.filter(at__lt=timezone.now() - _KEPT)
