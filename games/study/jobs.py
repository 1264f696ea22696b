import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from django.db import connection
from django.utils import timezone

from games.study.library import deletion, scans
from games.study.library.explorer.sources import RatedGames
from games.study.models import GUEST_COLLECTION_LIFE, GUEST_RECORD_LIFE, Collection, Learner, Review
from games.workers import database
from games.workers.scheduler import every

# Between two writes. A move that waits for SQLite's lock only tries for it now and then.
_PAUSE_SECONDS = 0.01
_REVIEWS_AT_ONCE = 200
_LEARNERS_AT_ONCE = 20
_READER = ThreadPoolExecutor(1, "imports")


@every(seconds=60)
def delete_old_collections() -> None:
    long_ago = timezone.now() - GUEST_COLLECTION_LIFE
    deletion.delete(Collection.objects.filter(user=None, is_public=False, changed_at__lte=long_ago))


@every(seconds=2)
async def remove_deleted_rows() -> None:
    await _aside(deletion.remove_some, pause=_PAUSE_SECONDS)


@every(seconds=60)
def delete_old_reviews() -> None:
    old = Review.objects.filter(expires_at__lt=timezone.now()).values_list("key", flat=True)
    Review.objects.filter(key__in=list(old[:_REVIEWS_AT_ONCE])).delete()


@every(seconds=60)
def delete_old_guest_records() -> None:
    old = Learner.objects.filter(user=None, active_at__lt=timezone.now() - GUEST_RECORD_LIFE)
    old.filter(pk__in=list(old.values_list("pk", flat=True)[:_LEARNERS_AT_ONCE])).delete()


@every(seconds=0.5)
async def read_imports() -> None:
    # Nearly always there is none, and a look from the reader's thread would open a connection each time.
    if await database.run(scans.is_any_unfinished):
        await _aside(scans.work)


@every(seconds=60)
async def index_rated_games() -> None:
    """So that the explorer seldom has many to catch up on."""
    await _aside(lambda: not RatedGames().catch_up())


async def _aside(step: Callable[[], bool], pause: float = 0) -> None:
    """Repeats it while more is left. It has a thread of its own, since moves wait for the database's."""
    run = partial(asyncio.get_running_loop().run_in_executor, _READER)
    try:
        while await run(step):
            await asyncio.sleep(pause)
    finally:
        await run(lambda: connection.close())
