from collections.abc import Callable
from functools import cache

from django.db import connection
from django.utils import timezone

from games.fastpath import ThreadPool
from games.study.explorer import index
from games.study.explorer.sources import RatedGames
from games.study.library import batches, storage
from games.study.models import GUEST_RECORD_LIFE, Attempt, GameIndex, Learner, Review
from games.workers.scheduler import every

_COLLECTIONS_AT_ONCE = 20
_REVIEWS_AT_ONCE = 200
_LEARNERS_AT_ONCE = 20


@every(seconds=60)
async def tidy_library() -> None:
    await _aside(delete_old_collections)


def delete_old_collections() -> None:
    for collection_id in storage.expired().values_list("id", flat=True)[:_COLLECTIONS_AT_ONCE]:
        storage.delete(collection_id)
    old = GameIndex.objects.filter(expires_at__lt=timezone.now())
    index.drop(old.values_list("name", flat=True)[:_COLLECTIONS_AT_ONCE])


@every(seconds=60)
def delete_old_reviews() -> None:
    old = Review.objects.filter(expires_at__lt=timezone.now()).values_list("key", flat=True)
    Review.objects.filter(key__in=list(old[:_REVIEWS_AT_ONCE])).delete()


@every(seconds=60)
def delete_old_guest_records() -> None:
    old = Learner.objects.filter(user=None, active_at__lt=timezone.now() - GUEST_RECORD_LIFE)
    if guests := list(old.values_list("guest", flat=True)[:_LEARNERS_AT_ONCE]):
        Attempt.objects.filter(user=None, guest__in=guests).delete()
        old.filter(guest__in=guests).delete()


@every(seconds=0.5)
async def read_imports() -> None:
    await _aside(batches.read_next)


@every(seconds=60)
async def index_rated_games() -> None:
    """So that the explorer seldom has many to catch up on."""
    await _aside(lambda: not RatedGames().catch_up())


async def _aside(step: Callable[[], bool | None]) -> None:
    """Repeats it while more is left. It has a thread of its own, since moves wait for the database's."""
    try:
        while await _reader().run(step):
            pass
    finally:
        await _reader().run(lambda: connection.close())


@cache
def _reader() -> ThreadPool:
    return ThreadPool(1, "imports")
