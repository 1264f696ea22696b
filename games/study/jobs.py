from functools import cache

from django.db import connection
from django.utils import timezone

from games.fastpath import ThreadPool
from games.study.library import batches, uploads
from games.study.models import UPLOAD_LIFE, Review, Upload
from games.workers.scheduler import every

_UPLOADS_AT_ONCE = 5
_REVIEWS_AT_ONCE = 200


@every(seconds=60)
def delete_old_uploads() -> None:
    old = Upload.objects.filter(created_at__lt=timezone.now() - UPLOAD_LIFE).values_list("id", flat=True)
    uploads.delete(Upload.objects.filter(id__in=list(old[:_UPLOADS_AT_ONCE])))


@every(seconds=60)
def delete_old_reviews() -> None:
    old = Review.objects.filter(expires_at__lt=timezone.now()).values_list("key", flat=True)
    Review.objects.filter(key__in=list(old[:_REVIEWS_AT_ONCE])).delete()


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
