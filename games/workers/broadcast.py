"""Tells every socket of a match what has been committed."""

import logging

from channels.layers import get_channel_layer

from games.snapshots import Snapshot

logger = logging.getLogger(__name__)


def group_of(match_id: str) -> str:
    return f"match.{match_id}"


async def publish(snapshot: Snapshot) -> None:
    """Never raises: the change stands, and a client that misses it catches up when it next asks."""
    layer = get_channel_layer()
    assert layer is not None
    try:
        message = {"type": "match.changed", "snapshot": snapshot}
        await layer.group_send(group_of(snapshot["match_id"]), message)
    except Exception as error:
        logger.error("Could not broadcast a change to game %s: %r", snapshot["match_id"], error)
