"""The shortcuts that a move takes around Django and Channels.

`python -m benchmarks.shortcuts` measures what each saves, and docs/performance.md has the figures.
"""

import logging
import threading
from collections.abc import Collection
from datetime import datetime
from functools import lru_cache
from typing import Any, Protocol

from channels.consumer import get_handler_name
from django.db import DEFAULT_DB_ALIAS, connections

from games.models import Match, Status

logger = logging.getLogger(__name__)


def update_match(match: Match, values: dict[str, Any]) -> bool:
    """`Match.objects.filter(id=…, version=…).update(**values)`, without building the statement each time.

    Building it adds about a quarter to the cost of a move.
    """
    connection = connections[DEFAULT_DB_ALIAS]
    statement, fields = _update_statement(tuple(values))
    prepared = [
        _prepare(value, field, connection) for field, value in zip(fields, values.values(), strict=True)
    ]
    with connection.cursor() as cursor:
        cursor.execute(statement, [*prepared, match.id, match.version])
        return bool(cursor.rowcount)


def _prepare(value: object, field: Any, connection: Any) -> Any:
    """A move writes only text, whole numbers and times, which need none of a field's checks."""
    if type(value) in (str, int):
        return value
    if type(value) is datetime:
        return connection.ops.adapt_datetimefield_value(value)
    return field.get_db_prep_save(value, connection)


@lru_cache(256)
def _update_statement(names: tuple[str, ...]) -> tuple[str, list[Any]]:
    quote = connections[DEFAULT_DB_ALIAS].ops.quote_name
    fields: list[Any] = [Match._meta.get_field(name) for name in names]
    assignments = ", ".join(f"{quote(field.column)} = %s" for field in fields)
    return f"UPDATE {quote(Match._meta.db_table)} SET {assignments} WHERE id = %s AND version = %s", fields


class RecentMatches:
    """Each match as this server last saw it, so that the next move needs no read.

    A read more than doubles the cost of a move.
    An entry may be out of date. The write is conditional on the version, so that costs only a retry.
    """

    def __init__(self, size: int) -> None:
        self._size = size
        self._matches: dict[str, Match] = {}
        self._lock = threading.Lock()

    def take(self, match_id: str) -> Match | None:
        """Removes it, so that no two threads share it, and one that a failure left half changed is gone."""
        with self._lock:
            return self._matches.pop(match_id, None)

    def keep(self, match: Match) -> None:
        self.take(match.id)
        # Presence changes without a new version. So both must be here, and a change of it replaces the entry.
        is_anyone_away = match.is_online and not all(seat.present for seat in match.seat.values())
        if match.status != Status.PLAYING or match.awaits_ai or is_anyone_away:
            return
        with self._lock:
            self._matches[match.id] = match
            if len(self._matches) > self._size:
                del self._matches[next(iter(self._matches))]


class DirectDispatch:
    """For a consumer. Channels' `dispatch` first goes to a thread, to close connections that we never use.

    That adds about a seventh to a move, which is enough to take it past 15 times the echo on some machines.
    """

    async def dispatch(self, message: Any) -> None:
        await getattr(self, get_handler_name(message))(message)


class Listener(Protocol):
    version_sent: int
    presence_sent: int

    async def on_broadcast(self, message: dict[str, Any]) -> None: ...


class LocalGroups:
    """This server's sockets, by match. A message is a plain call of each, with no queue, task or copy.

    Channels' in-memory groups add about a third to the cost of a move.
    """

    def __init__(self) -> None:
        self._groups: dict[str, set[Listener]] = {}

    def names(self) -> list[str]:
        return list(self._groups)

    def members(self, group: str) -> Collection[Listener]:
        return self._groups.get(group, ())

    async def add(self, group: str, listener: Listener) -> None:
        self._groups.setdefault(group, set()).add(listener)

    async def discard(self, group: str, listener: Listener) -> None:
        if members := self._groups.get(group):
            members.discard(listener)
            if not members:
                del self._groups[group]

    async def send(self, group: str, message: dict[str, Any]) -> None:
        """A listener that fails harms neither the sender nor the other listeners."""
        for listener in tuple(self.members(group)):
            try:
                await listener.on_broadcast(message)
            except Exception:
                logger.exception("A socket could not be told of a change")


recent_matches = RecentMatches(size=5_000)
groups = LocalGroups()
