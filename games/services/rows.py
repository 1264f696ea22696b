"""The two statements of every move, written out. The ORM takes longer to build them than to run them."""

from datetime import UTC, datetime
from functools import cache
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections

from accounts.models import User
from games.engine import Side
from games.models import Match, Seat

_MATCH = [field.attname for field in Match._meta.fields]
_SEAT = [field.attname for field in Seat._meta.fields]
_SELECT = (
    f"SELECT {', '.join([*(f'm.{name}' for name in _MATCH), *(f's.{name}' for name in _SEAT)])}, u.username "
    "FROM games_match m JOIN games_seat s ON s.match_id = m.id LEFT JOIN accounts_user u ON u.id = s.user_id "
    "WHERE m.id = %s"
)


def read(match_id: str) -> Match | None:
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        cursor.execute(_SELECT, [match_id])
        found = cursor.fetchall()
    if not found:
        return None
    values = _in_utc(found[0][: len(_MATCH)])
    match = Match.from_db(DEFAULT_DB_ALIAS, _MATCH, values)
    match.as_read = dict(zip(_MATCH, values, strict=True))
    match.seat = {}
    for row in found:
        seat = Seat.from_db(DEFAULT_DB_ALIAS, _SEAT, _in_utc(row[len(_MATCH) : -1]))
        if seat.user_id is not None:
            seat.user = User.from_db(DEFAULT_DB_ALIAS, ["id", "username"], [seat.user_id, row[-1]])
        match.seat[Side(seat.side)] = seat
    return match


def write(match: Match) -> bool:
    """Store the columns that changed, and raise the version. False if another change got there first."""
    connection = connections[DEFAULT_DB_ALIAS]
    changed = {name: new for name, old in match.as_read.items() if (new := match.__dict__[name]) != old}
    adapt = connection.ops.adapt_datetimefield_value
    values = [adapt(value) if isinstance(value, datetime) else value for value in changed.values()]
    with connection.cursor() as cursor:
        cursor.execute(_update_of(tuple(changed)), [*values, match.id, match.version])
        if not cursor.rowcount:
            return False
    match.version += 1
    match.as_read |= changed | {"version": match.version}
    return True


@cache
def _update_of(columns: tuple[str, ...]) -> str:
    assignments = "".join(f"{column} = %s, " for column in columns)
    return f"UPDATE games_match SET {assignments}version = version + 1 WHERE id = %s AND version = %s"


def _in_utc(values: tuple[Any, ...]) -> list[Any]:
    """SQLite keeps no time zone."""
    return [
        value.replace(tzinfo=UTC) if type(value) is datetime and not value.tzinfo else value
        for value in values
    ]
