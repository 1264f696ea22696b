"""Tells every socket of a match what has been committed: directly here, and through Redis elsewhere."""

import asyncio
import json
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from functools import partial
from typing import Any

from channels.layers import BaseChannelLayer, get_channel_layer
from django.conf import settings
from django.utils import timezone

from accounts.limits import redis_fallback
from games import fastpath
from games.models import Match
from games.play import snapshots
from games.upkeep.heartbeat import this_server

# Longer than for other calls, as it includes any wait for the event loop.
_REDIS_TIMEOUT_SECONDS = 2
_SUBSCRIBING_SECONDS = 0.2

# The loop that the sockets run on. A management command has none.
_loop: asyncio.AbstractEventLoop | None = None
# The event loop holds a task only weakly.
_sending: set[asyncio.Task[object]] = set()
# This server's one channel in Redis, while it is listening.
_channel = ""
# Matches that this server has yet to subscribe to, or to unsubscribe from.
_unsettled: set[str] = set()


def use_running_loop() -> None:
    global _loop
    _loop = asyncio.get_running_loop()


async def join(match_id: str, listener: fastpath.Listener) -> None:
    use_running_loop()
    is_first = not fastpath.groups.members(match_id)
    await fastpath.groups.add(match_id, listener)
    if is_first and _channel:
        # The socket's first state does not wait for a Redis that hangs.
        subscribing = _start(_update_subscription(match_id))
        await asyncio.wait([subscribing], timeout=_SUBSCRIBING_SECONDS)


async def leave(match_id: str, listener: fastpath.Listener) -> None:
    await fastpath.groups.discard(match_id, listener)
    if not fastpath.groups.members(match_id):
        fastpath.recent_matches.take(match_id)
        if _channel:
            _start(_update_subscription(match_id))


async def retry_subscriptions() -> None:
    for match_id in list(_unsettled):
        await _update_subscription(match_id)


async def _update_subscription(match_id: str) -> None:
    _unsettled.add(match_id)
    if _channel and (layer := get_channel_layer()):
        change = layer.group_add if fastpath.groups.members(match_id) else layer.group_discard
        _unsettled.discard(match_id)
        if not await _try_redis(partial(change, _group_of(match_id), _channel)):
            _unsettled.add(match_id)


def publish_change(match: Match, event: snapshots.Event | None, **kwargs: Any) -> None:
    """Can be called on any thread, and does not wait for the sending."""
    if _loop and (settings.REDIS_URL or fastpath.groups.members(match.id)):
        message = state_message(snapshots.take(match, event))
        with suppress(RuntimeError):  # The loop has closed.
            _loop.call_soon_threadsafe(lambda: _start(_publish(message)))


def state_message(snapshot: snapshots.Snapshot) -> dict[str, Any]:
    return {"type": "snapshot", "match_id": snapshot["match_id"], "snapshot": snapshot}


def presence_message(match: Match, socket: str = "") -> dict[str, Any]:
    """`socket` is the one that has opened or closed, if that is known."""
    described = snapshots.describe_presence(match, timezone.now()) or {}
    return {
        "type": "presence",
        "match_id": match.id,
        "socket": socket,
        "serial": snapshots.presence_serial(match),
        "message": json.dumps({"type": "presence", "version": match.version, **described}),
    }


async def publish_presence(message: dict[str, Any]) -> None:
    await deliver(message)
    _start(_relay(message))


async def deliver(message: dict[str, Any]) -> None:
    """To this server's sockets only."""
    await fastpath.groups.send(message["match_id"], message)


async def relay_from(layer: BaseChannelLayer) -> None:
    """Delivers what other servers publish, until Redis fails. A new run subscribes afresh."""
    global _channel
    try:
        _channel = await layer.new_channel()
        for match_id in fastpath.groups.names():
            await layer.group_add(_group_of(match_id), _channel)
        while True:
            message = await layer.receive(_channel)
            if message["server"] == this_server.name:
                continue
            if message["type"] == "presence":
                fastpath.recent_matches.take(message["match_id"])
            await deliver(message)
    finally:
        _channel = ""


def _start(sending: Coroutine[Any, Any, object]) -> asyncio.Task[object]:
    task = asyncio.create_task(sending)
    _sending.add(task)
    task.add_done_callback(_sending.discard)
    return task


async def _publish(message: dict[str, Any]) -> None:
    await deliver(message)
    await _relay(message)


async def _relay(message: dict[str, Any]) -> None:
    if settings.REDIS_URL and (layer := get_channel_layer()):
        signed = message | {"server": this_server.name}
        await _try_redis(partial(layer.group_send, _group_of(message["match_id"]), signed))


async def _try_redis(call: Callable[[], Awaitable[None]]) -> bool:
    """If Redis fails, the change stands, and the `catch_up` job brings it to those who missed it."""
    if not redis_fallback.is_paused():
        with redis_fallback.best_effort():
            async with asyncio.timeout(_REDIS_TIMEOUT_SECONDS):
                await call()
            return True
    return False


def _group_of(match_id: str) -> str:
    return f"match.{match_id}"
