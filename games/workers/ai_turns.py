"""Plays the AI's turns. Whoever sees that one is due makes sure that it is being taken."""

import asyncio
import logging
from functools import partial

from games.ai import levels
from games.errors import RefusedError
from games.models import Match
from games.services import draws, play, store
from games.snapshots import Snapshot
from games.workers import broadcast, database, searches

logger = logging.getLogger(__name__)

_QUICK_LEVELS = (1, 2, 3, 4)
_thinking: dict[str, asyncio.Task[None]] = {}
_latest_version: dict[str, int] = {}


def ensure_thinking(snapshot: Snapshot) -> None:
    if not snapshot["awaits_ai"]:
        return
    match_id = snapshot["match_id"]
    _latest_version[match_id] = snapshot["version"]
    if match_id not in _thinking:
        _thinking[match_id] = asyncio.create_task(_take_turns(match_id))


async def _take_turns(match_id: str) -> None:
    try:
        while True:
            match = await database.run(store.load, match_id)
            if match.awaits_ai and (snapshot := await _respond(match)):
                await broadcast.publish(snapshot)
            # The player may have moved again while that read was on its way back.
            elif not match.awaits_ai and match.version >= _latest_version[match_id]:
                return
    except RefusedError:
        pass  # The match is gone, or its deadline will bring us back.
    except Exception:
        logger.exception("The AI could not take its turn in game %s", match_id)
    finally:
        del _thinking[match_id], _latest_version[match_id]


async def _respond(match: Match) -> Snapshot | None:
    side = match.ai_side
    assert side is not None
    think = partial(searches.run, urgency=searches.Urgency.MOVE, asker=match.seat[side.opponent].owner.key)
    if match.draw_offer:
        accept = await think(partial(levels.accepts_draw, match.state, side, match.ply))
        return await database.run(draws.ai_answer, match.id, match.version, accept=accept)
    level = match.seat[side].ai_level
    assert level is not None
    quick = level in _QUICK_LEVELS or len(match.state.legal_moves) == 1
    chosen = await think(partial(levels.move_for, match.state, level), quick=quick)
    return await database.run(play.ai_move, match.id, match.version, chosen)
