"""The core's periodic jobs."""

import asyncio
from contextlib import suppress

from channels.layers import get_channel_layer
from django.conf import settings
from django.db import connection

from accounts.identity import handovers
from accounts.limits import redis_fallback
from accounts.notifications import outbox, subscriptions
from accounts.ratings import ladder
from games import fastpath
from games.correspondence import holidays
from games.errors import RefusedError
from games.ladder import stars
from games.lobby import seeks
from games.news import changes
from games.play import deadlines, store
from games.upkeep import heartbeat, stalls, tidying
from games.workers import ai_turns, backups, broadcast, database, notifier, open_pages, presence
from games.workers.scheduler import every, for_each

every(seconds=heartbeat.INTERVAL.total_seconds())(heartbeat.beat)
every(seconds=stalls.TICK_SECONDS)(stalls.tick)
every(seconds=1)(presence.reconcile)
every(seconds=0.5)(handovers.resume)
every(seconds=0.2)(open_pages.send_changes)
every(seconds=0.5)(open_pages.send_listing)
every(seconds=1)(open_pages.advance_seeks)
every(seconds=1)(open_pages.store_presence)
every(seconds=60)(ladder.demote_idle)
every(seconds=60)(tidying.delete_abandoned_games)
every(seconds=60)(tidying.delete_old_guest_games)
every(seconds=60)(tidying.delete_old_invitations)
every(seconds=60)(tidying.delete_released_codes)
every(seconds=60)(tidying.delete_expired_sessions)
every(seconds=10)(tidying.delete_old_receipts)
every(seconds=60)(stars.delete_expired)
every(seconds=0)(backups.keep_up)  # It does its own waiting.
for transport in outbox.TRANSPORTS:
    every(seconds=1 if transport.is_instant else 5)(notifier.job_for(transport))


@every(seconds=60, first_after=10)
def delete_expired_rows() -> None:
    for rows in (
        seeks.expired(),
        changes.old(),
        outbox.ended_leases(),
        subscriptions.expired(),
        holidays.expired(),
    ):
        tidying.delete_batch(rows)


@every(seconds=0.25)
async def enforce_deadlines() -> None:
    """Ends games that are out of time, and starts AI turns that no socket has started."""
    due = await database.run(deadlines.due)
    await for_each([match_id for match_id in due if not ai_turns.is_thinking(match_id)], _enforce)


async def _enforce(match_id: str) -> None:
    with suppress(RefusedError):  # It has been deleted, or is too busy for now.
        match = await database.run(deadlines.enforce, match_id)
        if match.awaits_ai:
            ai_turns.ensure_thinking(match.id, match.version)


@every(seconds=2)
async def catch_up() -> None:
    """Sends what no broadcast brought: a server died, Redis was down, or an outage was credited."""
    may_have_other_servers = get_channel_layer() or connection.vendor != "sqlite"
    if not (may_have_other_servers or heartbeat.this_server.credited_outage):
        return
    heartbeat.this_server.credited_outage = False
    stored = await database.run(store.versions_and_serials, fastpath.groups.names())
    behind = [
        match_id
        for match_id, version, serial in stored
        if any(
            listener.version_sent < version or listener.presence_sent < serial
            for listener in fastpath.groups.members(match_id)
        )
    ]
    await for_each(behind, _resend)


@every(seconds=0.25)
async def catch_up_without_redis() -> None:
    """Until Redis is back, this is how a move reaches the other servers."""
    if redis_fallback.is_paused():
        await catch_up()


async def _resend(match_id: str) -> None:
    snapshot = await database.run(store.snapshot, match_id)
    await broadcast.deliver(broadcast.state_message(snapshot))
    # A socket takes only a newer version, and presence changes without one.
    listeners = fastpath.groups.members(match_id)
    if any(listener.presence_sent < snapshot["presence_serial"] for listener in listeners):
        fastpath.recent_matches.take(match_id)
        await broadcast.deliver(broadcast.presence_message(await database.run(store.load, match_id)))


@every(seconds=1)
async def relay_broadcasts() -> None:
    if layer := get_channel_layer():
        with redis_fallback.best_effort():
            await broadcast.relay_from(layer)


@every(seconds=0.25)
async def check_redis() -> None:
    if settings.REDIS_URL:
        await asyncio.to_thread(redis_fallback.check, settings.REDIS_URL)
        await broadcast.retry_subscriptions()
