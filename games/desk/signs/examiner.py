"""Works through the games that are due, one move at a time, whenever the server has nothing else to do."""

import asyncio
from collections.abc import Callable
from datetime import timedelta
from functools import partial
from typing import TypeVar

from django.utils import timezone

from accounts.identity.visitors import Visitor
from games.desk import cases
from games.desk.signs import grades, pace, records
from games.desk.signs.grades import Grade, Tally
from games.engine import Move, State
from games.models import Match
from games.play import ai_health
from games.upkeep import stalls
from games.workers import database, searches
from games.workers.scheduler import for_each

Returned = TypeVar("Returned")

PAUSE_SECONDS = 0.1
_CALM_FOR = timedelta(minutes=1)

# What the last round that left nothing to do had seen. While that stands, a round has nothing to look for.
_settled: object = None


async def examine_due_games() -> None:
    global _settled
    reported = await _query(cases.reported_player_ids)
    seen = reported, await _query(records.latest_rated_end)
    if seen == _settled:
        return
    is_settled = True
    for player_id in dict.fromkeys([*reported, *await _query(records.top_player_ids)]):
        if due := await _query(records.games_due, player_id):
            is_settled = False
            await for_each(due, partial(_examine, player_id))
            if await _query(cases.reported_player_ids) != reported:
                return  # The next round begins with the new report.
    _settled = seen if is_settled else None


async def _examine(player_id: int, match_id: str) -> None:
    if not await _query(records.take, player_id, match_id):
        return
    moves, timing = await _query(_read, player_id, match_id)
    graded = []
    for state, played in moves:
        await _until_calm()
        graded.append(await searches.run_in_spare_time(partial(grades.grade, state, played)))
        if graded[-1] is Grade.DECIDED:
            break
    await _query(records.store, player_id, match_id, Tally.of(graded), timing)


def _read(player_id: int, match_id: str) -> tuple[list[tuple[State, Move]], pace.Pace]:
    match = Match.objects.get(pk=match_id)
    for side in match.sides_of(Visitor(player_id)):
        game = match.replay(grades.MOST_TURNS)
        return grades.moves_to_grade(game, side, match.opening_turns), pace.of(match, side)
    return [], pace.Pace()  # The account has just been deleted.


async def _query(service: Callable[..., Returned], *args: object) -> Returned:
    await _until_calm()
    return await database.run_aside(service, *args)


async def _until_calm() -> None:
    await asyncio.sleep(PAUSE_SECONDS)
    while is_busy():
        await asyncio.sleep(10 * PAUSE_SECONDS)


def is_busy() -> bool:
    has_stalled = stalls.total_since(timezone.now() - _CALM_FOR, stalls.recent())
    return bool(has_stalled) or ai_health.is_down() or not searches.is_idle()
