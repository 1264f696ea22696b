"""What the desk says about backups."""

import shlex
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import NamedTuple

from django.core.cache import cache
from django.db import connection

from games.upkeep.backups import stored
from games.upkeep.backups.stored import Backup, Kind

OVERDUE = timedelta(hours=26)
# In the cache, which all servers share, because a full disk could not store it.
FAILURE_KEY = "backup-failure"


class Failure(NamedTuple):
    at: datetime
    cause: str


@dataclass(frozen=True)
class Status:
    last: Backup | None = None
    failure: Failure | None = None
    replaced: list[Backup] = field(default_factory=list)
    # Only on PostgreSQL, where the site cannot tell whether the owner runs it.
    dump_command: str = ""
    kept_days: int = stored.KEPT_DAYS

    @property
    def is_overdue(self) -> bool:
        return self.last is not None and self.last.age > OVERDUE

    @property
    def is_fine(self) -> bool:
        return not (self.failure or self.is_overdue)


def status() -> Status:
    if connection.vendor != "sqlite":
        return Status(dump_command=dump_command())
    good = stored.good(Kind.MANUAL, Kind.DAILY, Kind.MIGRATION)
    return Status(next(iter(good), None), cache.get(FAILURE_KEY), stored.good(Kind.REPLACED))


def dump_command() -> str:
    """Without the password, which pg_dump asks for."""
    database = connection.settings_dict
    options = {"host": "HOST", "port": "PORT", "username": "USER", "dbname": "NAME"}
    given = [f"--{option}={database[key]}" for option, key in options.items() if database[key]]
    return shlex.join(["pg_dump", "--format=custom", "--file=crownhead.dump", *given])
