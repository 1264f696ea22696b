"""Plays the AI's turns. A socket that sends out "AI to move" starts the search, or else the deadline job."""

import asyncio
import logging
import time
from functools import partial

from games.ai import advice, levels
from games.errors import RefusedError
from games.models import Match
from games.play import ai_health, offers, playing, store
from games.upkeep import readings
from games.workers import broadcast, database, searches

logger = logging.getLogger(__name__)

_QUICK_LEVELS = (1, 2, 3, 4)
_thinking: dict[str, asyncio.Task[None]] = {}
_latest_version: dict[str, int] = {}


def is_thinking(match_id: str) -> bool:
    return match_id in _thinking


def ensure_thinking(match_id: str, version: int) -> None:
    """For a match that awaits the AI at this version."""
    _latest_version[match_id] = max(version, _latest_version.get(match_id, 0))
    if not is_thinking(match_id):
        _thinking[match_id] = asyncio.create_task(_take_turns(match_id))


async def _take_turns(match_id: str) -> None:
    try:
        match = await database.run(store.load, match_id)
        while match.awaits_ai or match.version < _latest_version[match_id]:
            if match.awaits_ai:
                match = await _take_turn(match)
            else:
                # The player moved again while the last answer was on its way back.
                match = await database.run(store.load, match_id)
    except ai_health.UnavailableError:
        # The deadline job will try again. Other servers' sockets are not told: their own AI may work.
        await broadcast.deliver({"type": "ai_unavailable", "match_id": match_id, "version": match.version})
    except RefusedError:
        pass  # The match is gone, or the deadline job will try again.
    except Exception:
        logger.exception("The AI could not take its turn in game %s", match_id)
    finally:
        del _thinking[match_id], _latest_version[match_id]


async def _take_turn(match: Match) -> Match:
    side = match.ai_side
    assert side is not None
    think = partial(searches.run, urgency=searches.Urgency.MOVE, asker=match.seat[side.opponent].owner.key)
    if match.draw_offer:
        accept = await think(partial(advice.accepts_draw, match.state, side, match.ply))
        return await database.run(offers.ai_answer, match.id, match.version, accept=accept)
    level = match.seat[side].ai_level
    assert level is not None
    quick = level in _QUICK_LEVELS or len(match.state.legal_moves) == 1
    began = time.perf_counter()
    chosen = await think(partial(levels.move_for, match.state, level), quick=quick)
    readings.note_reply(time.perf_counter() - began)
    return await database.run(playing.ai_move, match.id, match.version, chosen)
