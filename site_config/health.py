import logging
import shutil
from datetime import timedelta

from django.conf import settings
from django.db import Error as DatabaseError
from django.db import OperationalError, connection
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin
from django.utils.log import log_response
from django.views.decorators.cache import never_cache

from accounts.limits import redis_fallback
from games.play import ai_health
from games.upkeep import heartbeat
from site_config import errors

logger = logging.getLogger(__name__)

# Less than the largest import needs. A heartbeat, which adds no row, can succeed with no room at all.
LEAST_FREE_BYTES = 50 * 1024 * 1024
# However often the page is asked for.
_BETWEEN_WRITES = timedelta(seconds=0.2)


@never_cache
def healthz(request: HttpRequest) -> HttpResponse:
    faults = {"database": database_fault(), "Redis": redis_fault(), "AI": ai_health.is_down()}
    lines = []
    if failing := [name for name, fault in faults.items() if fault]:
        lines.append(f"No answer from: {', '.join(failing)}")
    if shutil.disk_usage(settings.DATA_DIR).free < LEAST_FREE_BYTES:
        lines.append("The disk is full")
    text = "\n".join(lines) or "ok"
    response = HttpResponse(f"{text}\n", content_type="text/plain", status=503 if lines else 200)
    # An outage is logged where it is found. Django would add an error for each look that a monitor takes.
    log_response(text, response=response, request=request, level="debug")
    return response


@never_cache
def ping(request: HttpRequest) -> HttpResponse:
    """For a page that has lost its socket. Unlike /healthz, it does not need Redis: nor does a game."""
    return HttpResponse(status=204)


def database_fault() -> str:
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1 FROM django_migrations LIMIT 1")
        # A database that can be read may still refuse every move.
        heartbeat.beat_if_late(_BETWEEN_WRITES)
    except DatabaseError as error:
        return str(error)
    return ""


def redis_fault() -> str:
    if not settings.REDIS_URL:
        return ""
    import redis  # Only installed with the `scale` extra.

    try:
        with redis.Redis.from_url(settings.REDIS_URL, **redis_fallback.CLIENT_OPTIONS) as client:
            client.ping()
    except (redis.RedisError, ValueError) as error:
        return str(error)
    return ""


class DatabaseDownMiddleware(MiddlewareMixin):
    """A full disk or a lost database is a 503 and one line of log, not a traceback for every visitor."""

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if not isinstance(exception, OperationalError):
            return None
        logger.error("The database failed: %r", exception)
        return errors.unavailable()
