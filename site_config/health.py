import logging
from collections.abc import Callable

from django.conf import settings
from django.db import Error as DatabaseError
from django.db import OperationalError, connection
from django.http import HttpRequest, HttpResponse
from django.utils.log import log_response
from django.views.decorators.cache import never_cache

from accounts import redis_fallback
from games.workers import ai_health
from site_config import errors

logger = logging.getLogger(__name__)


@never_cache
def healthz(request: HttpRequest) -> HttpResponse:
    faults = {"database": database_fault(), "Redis": redis_fault(), "AI": ai_health.is_down()}
    failing = [name for name, fault in faults.items() if fault]
    text = f"No answer from: {', '.join(failing)}" if failing else "ok"
    response = HttpResponse(f"{text}\n", content_type="text/plain", status=503 if failing else 200)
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


class DatabaseDownMiddleware:
    """A full disk or a lost database is a 503 and one line of log, not a traceback for every visitor."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        return self.get_response(request)

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if not isinstance(exception, OperationalError):
            return None
        logger.error("The database failed: %r", exception)
        return errors.unavailable()
