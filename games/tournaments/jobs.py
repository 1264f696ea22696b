"""The tournaments' periodic jobs."""

from games.tournaments import feeds
from games.tournaments.services import rounds, tidying
from games.workers import database
from games.workers.scheduler import every, for_each

every(seconds=0.4)(feeds.send_news)
every(seconds=60)(tidying.close_abandoned)


@every(seconds=1)
async def start_due_rounds() -> None:
    due = await database.run(rounds.due)
    await for_each(due, lambda tournament_id: database.run_aside(rounds.start_after_pause, tournament_id))
