from functools import cache

from django.db import connection
from django.utils import timezone

from games.fastpath import ThreadPool
from games.study.library import batches, uploads
from games.study.models import GUEST_RECORD_LIFE, UPLOAD_LIFE, Attempt, Learner, Review, Upload
from games.workers.scheduler import every

_UPLOADS_AT_ONCE = 5
_REVIEWS_AT_ONCE = 200
_LEARNERS_AT_ONCE = 20


@every(seconds=60)
def delete_old_uploads() -> None:
    old = Upload.objects.filter(created_at__lt=timezone.now() - UPLOAD_LIFE).values_list("id", flat=True)
    uploads.delete(Upload.objects.filter(id__in=list(old[:_UPLOADS_AT_ONCE])))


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
    """On a thread of its own, since moves wait for the database threads."""
    try:
        while await _reader().run(batches.read_next):
            pass
    finally:
        await _reader().run(lambda: connection.close())


@cache
def _reader() -> ThreadPool:
    return ThreadPool(1, "imports")
