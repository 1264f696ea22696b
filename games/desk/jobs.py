"""The desk's periodic jobs. None is urgent, so a server that has just started leaves them for a while."""

import asyncio

from accounts.blocking import blocks
from games.desk import cases
from games.desk.figures import counting, recording
from games.desk.signs import examiner
from games.upkeep import tidying
from games.workers import database
from games.workers.scheduler import every

# After an upgrade a year is due, and today's count must not wait for all of it.
_DAYS_A_ROUND = 90
_PAUSE_SECONDS = 0.1


@every(seconds=60, first_after=20)
async def count_days() -> None:
    await database.run_aside(counting.delete_old)
    for day in (await database.run_aside(counting.days_due))[:_DAYS_A_ROUND]:
        await database.run_aside(counting.count, day)
        await asyncio.sleep(_PAUSE_SECONDS)


@every(seconds=600, first_after=25)
async def read_disk() -> None:
    await database.run_aside(recording.read_disk)


@every(seconds=60, first_after=30)
async def save_readings() -> None:
    await database.run_aside(recording.read_outbox)
    await database.run_aside(recording.save)


@every(seconds=600, first_after=60)
def tidy() -> None:
    cases.delete_old_reports()
    tidying.delete_batch(blocks.expired())


every(seconds=120, first_after=300)(examiner.examine_due_games)
