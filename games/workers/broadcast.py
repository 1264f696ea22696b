"""Tells every socket of a match what has been committed: directly here, and through Redis elsewhere."""

import asyncio
import logging
from collections.abc import Awaitable
from typing import Any, Protocol

from channels.layers import BaseChannelLayer, get_channel_layer
from django.conf import settings

from games.services import recent
from games.services.pulse import this_server
from games.snapshots import Snapshot

logger = logging.getLogger(__name__)

_REDIS_PATIENCE_SECONDS = 2


class Listener(Protocol):
    version_sent: int

    async def hear(self, news: dict[str, Any]) -> None: ...


# A channel for each socket would cost a queue, two tasks and a copy for every message.
tables: dict[str, set[Listener]] = {}
_channel = ""
_is_failing = False


async def join(match_id: str, listener: Listener) -> None:
    is_first = match_id not in tables
    tables.setdefault(match_id, set()).add(listener)
    if is_first:
        await subscribe(match_id)


async def subscribe(match_id: str) -> None:
    if _channel and match_id in tables and (layer := get_channel_layer()):
        await _despite_redis(layer.group_add(_group_of(match_id), _channel))


async def leave(match_id: str, listener: Listener) -> None:
    tables.get(match_id, set()).discard(listener)
    if tables.get(match_id) == set():
        del tables[match_id]
        recent.forget(match_id)
        if _channel and (layer := get_channel_layer()):
            await _despite_redis(layer.group_discard(_group_of(match_id), _channel))


async def publish(snapshot: Snapshot) -> None:
    await _spread({"type": "snapshot", "match_id": snapshot["match_id"], "snapshot": snapshot})


async def publish_presence(match_id: str, socket: str, message: str) -> None:
    await _spread({"type": "presence", "match_id": match_id, "socket": socket, "message": message})


async def deliver(news: dict[str, Any]) -> None:
    if news["type"] == "presence":
        recent.forget(news["match_id"])
    for listener in tuple(tables.get(news["match_id"], ())):
        await listener.hear(news)


async def relay_from(layer: BaseChannelLayer) -> None:
    """Runs until Redis fails. A new run subscribes afresh."""
    global _channel
    try:
        _channel = channel = await layer.new_channel()
        for match_id in tuple(tables):
            await layer.group_add(_group_of(match_id), channel)
        while True:
            news = await layer.receive(channel)
            if news["server"] != this_server.name:
                await deliver(news)
    finally:
        _channel = ""


async def _spread(news: dict[str, Any]) -> None:
    await deliver(news)
    if settings.REDIS_URL and (layer := get_channel_layer()):
        await _despite_redis(
            layer.group_send(_group_of(news["match_id"]), news | {"server": this_server.name})
        )


async def _despite_redis(call: Awaitable[None]) -> None:
    """Never raises: the change stands, and `background.catch_up` brings it to those who missed it."""
    global _is_failing
    try:
        async with asyncio.timeout(_REDIS_PATIENCE_SECONDS):
            await call
    except Exception as error:
        if not _is_failing:
            logger.error("Redis did not answer, so other servers hear of changes late: %r", error)
        _is_failing = True
    else:
        _is_failing = False


def _group_of(match_id: str) -> str:
    return f"match.{match_id}"
