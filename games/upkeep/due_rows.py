"""How a periodic job takes its rows."""

from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

BATCH = 200


def take(rows: QuerySet[Any], field: str, retry_after: timedelta) -> list[Any]:
    """The primary keys of a batch of rows whose `field` lies in the past.

    Each is postponed by `retry_after` as it is taken. So no other server takes it too, and if the work on it
    fails or has to wait, the next batch still reaches the rows behind it.
    """
    now = timezone.now()
    due = rows.filter(**{f"{field}__lte": now})
    # Most rounds find nothing, and on SQLite a transaction would take the write lock.
    if not due.exists():
        return []
    with transaction.atomic():
        keys = list(due.select_for_update(skip_locked=True).values_list("pk", flat=True)[:BATCH])
        rows.filter(pk__in=keys).update(**{field: now + retry_after})
    return keys
