"""Reads the outbox and the disk, and saves this server's readings in the days' rows."""

import shutil
from contextlib import suppress
from pathlib import Path

from django.conf import settings
from django.db import Error as DatabaseError
from django.db import connection, transaction
from django.db.models import Count, Q
from django.utils import timezone

from accounts.models import Notification
from accounts.notifications import outbox
from games.desk.models.figures import DailyTotals
from games.upkeep import heartbeat, readings

# While a server runs, these are known, even if nothing happens.
_QUIET = dict.fromkeys(("errors", "moves", "long_moves", "slowest_move_ms", "slowest_reply_ms"), 0)


def read_outbox() -> None:
    now = timezone.now()
    # A reminder is made for a later time. No other row is put off for longer than this.
    waiting = Notification.objects.filter(
        transport="mail", made_for__lte=now, send_at__lte=now + outbox.LONGEST_RETRY
    )
    queued, failed = Count("pk", filter=Q(failures=0)), Count("pk", filter=Q(failures__gt=0))
    readings.note(waiting.aggregate(queued_mail=queued, failed_mail=failed))


def read_disk() -> None:
    files = _bytes_in(settings.DATA_DIR, "**/*")
    if connection.vendor == "sqlite":
        database = _bytes_in(settings.DATA_DIR, f"{settings.SQLITE_PATH.name}*")
        files = max(files - database, 0)
    else:
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_database_size(current_database())")
            [database] = cursor.fetchone()
    free = shutil.disk_usage(settings.DATA_DIR).free
    readings.note({"database_bytes": database, "file_bytes": files, "free_bytes": free})


def _bytes_in(folder: Path, pattern: str) -> int:
    total = 0
    for path in folder.glob(pattern):
        with suppress(FileNotFoundError):  # It was deleted meanwhile.
            total += path.lstat().st_size
    return total


def save() -> None:
    """If the database fails, the readings wait for the next call, under the days on which they were noted."""
    readings.note(_QUIET)
    taken = readings.take()
    try:
        with transaction.atomic():
            # In order, or two servers could deadlock.
            for day in sorted(taken):
                row, _ = DailyTotals.objects.select_for_update().get_or_create(day=day)
                readings.combine(row.readings, taken[day])
                row.save(update_fields=["readings"])
    except DatabaseError:
        for day, unsaved in taken.items():
            readings.note(unsaved, day)
        raise


def save_at_exit() -> None:
    """Not during an outage: waiting for the database would keep the server from stopping."""
    last_beat = heartbeat.this_server.last_beat
    if last_beat and timezone.now() - last_beat < heartbeat.OUTAGE:
        with suppress(DatabaseError):
            save()
