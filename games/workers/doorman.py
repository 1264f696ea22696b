"""Keeps the stored presence true to this server's sockets, through failures of the database."""

import json

from django.utils import timezone

from accounts.visitors import Visitor
from games import snapshots
from games.models import Match
from games.services import presence, pulse
from games.snapshots import Snapshot
from games.workers import broadcast, database

_seated: dict[str, tuple[str, Visitor]] = {}
_to_see_in: set[str] = set()
_to_see_out: set[str] = set()


async def see_in(match_id: str, visitor: Visitor, socket: str) -> Snapshot:
    """The match, for this socket. The others are told if it is a player's."""

    def arrive() -> tuple[Match, bool, Snapshot]:
        match, counts = presence.arrive(match_id, visitor, socket)
        return match, counts, snapshots.take(match)

    match, counts, snapshot = await database.run(arrive)
    if counts:
        _seated[socket] = (match_id, visitor)
        await _announce(match, socket)
    return snapshot


async def note_closed(socket: str) -> None:
    if _seated.pop(socket, None):
        _to_see_out.add(socket)
        await see_out(socket)


async def see_out(socket: str) -> None:
    match = await database.run(presence.leave, socket)
    _to_see_out.discard(socket)
    if match:
        await _announce(match, socket)


async def put_right() -> None:
    for socket in tuple(_to_see_out):
        await see_out(socket)
    if pulse.this_server.was_given_up:
        # The other servers took this one for dead, and its players for gone.
        pulse.this_server.was_given_up = False
        _to_see_in.update(_seated)
    for socket in tuple(_to_see_in):
        if seated := _seated.get(socket):
            match, _ = await database.run(presence.arrive, *seated, socket)
            await (_announce(match, socket) if socket in _seated else see_out(socket))
        _to_see_in.discard(socket)


async def _announce(match: Match, socket: str) -> None:
    described = snapshots.describe_presence(match, timezone.now()) or {}
    message = json.dumps({"type": "presence", "version": match.version, **described})
    await broadcast.publish_presence(match.id, socket, message)
