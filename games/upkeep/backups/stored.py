"""The backups in the data folder, and how long each is kept. A folder's name gives its time and its kind."""

import os
import re
import shutil
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from enum import StrEnum
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.utils import timezone

from games.upkeep.backups import files

# The privacy page gives this number.
KEPT_DAYS = 30
# A little less, because after a failure the next round of deleting is an hour away.
_LIFE = timedelta(days=KEPT_DAYS, hours=-2)
_TIME = "%Y-%m-%d-%H%M%S"
_NAME = re.compile(r"(\d{4}-\d\d-\d\d-\d{6})(.*)")


class Kind(StrEnum):
    """The value ends the folder's name."""

    MANUAL = ""
    DAILY = "-daily"
    MIGRATION = "-before-migration"
    # What a restore replaced. It is kept as it was found, so it may be damaged.
    REPLACED = "-before-restore"

    @property
    def parent(self) -> Path:
        backups = settings.DATA_DIR / "backups"
        return backups if self is Kind.MANUAL else backups / "automatic"


# None for REPLACED: an owner who tries one backup after another must not lose the site that they began with.
MOST_KEPT = {Kind.DAILY: 7, Kind.MIGRATION: 3}


@dataclass(frozen=True)
class Backup:
    kind: Kind
    made_at: datetime

    @property
    def folder(self) -> Path:
        return self.kind.parent / f"{self.made_at:{_TIME}}{self.kind}"

    @property
    def database(self) -> Path:
        return self.folder / settings.SQLITE_PATH.name

    @property
    def size(self) -> int:
        with suppress(OSError):  # It has just been deleted.
            return self.database.stat().st_size
        return 0

    @property
    def age(self) -> timedelta:
        return timezone.now() - self.made_at

    @property
    def expires_at(self) -> datetime:
        return self.made_at + _LIFE


def new(kind: Kind) -> Backup:
    backup = Backup(kind, timezone.now().replace(microsecond=0))
    while backup.folder.exists():
        backup = Backup(kind, backup.made_at + timedelta(seconds=1))
    return backup


def add(copy: Path, backup: Backup) -> None:
    files.give_to_site(copy, *copy.iterdir())
    files.publish(copy, backup.folder)


def listed(*kinds: Kind) -> list[Backup]:
    """Newest first. A folder with any other name is the owner's business."""
    found = []
    for kind in kinds:
        for folder in kind.parent.glob("*"):
            if (name := _NAME.fullmatch(folder.name)) and name[2] == kind:
                with suppress(ValueError):
                    found.append(Backup(kind, datetime.strptime(name[1], _TIME).replace(tzinfo=UTC)))
    # One from the future means that the clock is or was wrong. It neither counts nor is deleted.
    past = [backup for backup in found if backup.age > -timedelta(hours=1)]
    return sorted(past, key=lambda backup: backup.made_at, reverse=True)


def good(*kinds: Kind) -> list[Backup]:
    """A database gets its name in a backup only once it has been checked."""
    return [backup for backup in listed(*kinds) if os.access(backup.database, os.R_OK)]


def unwanted() -> list[Backup]:
    """Too old or too many. Never the owner's own, nor the last good one while the site is on SQLite."""
    old = [backup for backup in listed(Kind.DAILY, Kind.MIGRATION, Kind.REPLACED) if backup.age > _LIFE]
    extra = [backup for kind, most in MOST_KEPT.items() for backup in good(kind)[most:]]
    last = good(Kind.DAILY, Kind.MIGRATION)[:1] if connection.vendor == "sqlite" else []
    return list({*old, *extra} - {*last})


def delete(backup: Backup) -> None:
    # The database first, so that what a crash leaves no longer counts.
    backup.database.unlink(missing_ok=True)
    shutil.rmtree(backup.folder)
