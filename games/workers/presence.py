"""Keeps the stored presence in step with this server's sockets, even when the database fails for a while."""

from functools import partial

from accounts.identity.visitors import Visitor
from games import fastpath
from games.lobby import presence as stored_presence
from games.models import Match
from games.play import snapshots
from games.play.snapshots import Snapshot
from games.upkeep import heartbeat
from games.workers import broadcast, database, scheduler

# By socket: the match and the visitor of each player who is connected here.
_connected: dict[str, tuple[str, Visitor]] = {}
# Sockets whose stored presence is still to be put right.
_to_connect: set[str] = set()
_to_disconnect: set[str] = set()


async def connect(match_id: str, visitor: Visitor, socket: str) -> Snapshot:
    """The match, for this socket. The others are told if it is a player's."""

    def store_and_read() -> tuple[Match, bool, Snapshot]:
        match, is_player = stored_presence.connect(match_id, visitor, socket)
        return match, is_player, snapshots.take(match)

    # Noted first, so that `disconnect` cleans up even if this fails after the write.
    _connected[socket] = (match_id, visitor)
    match, is_player, snapshot = await database.run(store_and_read)
    if is_player:
        await _announce(match, socket)
    else:
        del _connected[socket]
    return snapshot


async def disconnect(socket: str) -> None:
    """If this fails or is cancelled, `reconcile` finishes it."""
    if _connected.pop(socket, None):
        _to_disconnect.add(socket)
        await _store_disconnection(socket)


async def reconcile() -> None:
    """Retry what failed, and disconnect the players of servers that have died."""
    if heartbeat.this_server.was_presumed_dead:
        # The other servers have marked this one's players as away.
        heartbeat.this_server.was_presumed_dead = False
        _to_connect.update(_connected)
    stranded = await database.run(stored_presence.sockets_of_dead_servers)
    steps = [partial(_store_disconnection, socket, only_if_server_dead=True) for socket in stranded]
    steps += [partial(_store_disconnection, socket) for socket in _to_disconnect]
    steps += [partial(_reconnect, socket) for socket in _to_connect]
    await scheduler.for_each(steps, lambda step: step())


async def _reconnect(socket: str) -> None:
    if socket in _connected:
        match, _ = await database.run(stored_presence.connect, *_connected[socket], socket)
        await _announce(match, socket)
    # Not `else`: the socket may have closed meanwhile.
    if socket not in _connected:
        await _store_disconnection(socket)
    _to_connect.discard(socket)


async def _store_disconnection(socket: str, *, only_if_server_dead: bool = False) -> None:
    match = await database.run(stored_presence.disconnect, socket, only_if_server_dead=only_if_server_dead)
    _to_disconnect.discard(socket)
    if match:
        await _announce(match, socket)


async def _announce(match: Match, socket: str) -> None:
    message = broadcast.presence_message(match, socket)
    # Otherwise, after a restart, the first move of every game would need a read at about the same time.
    fastpath.recent_matches.keep(match)
    await broadcast.publish_presence(message)
