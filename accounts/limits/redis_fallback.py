"""The one way to carry on when Redis fails. Rate limits, the cache and broadcasts all use it."""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from typing import Any

logger = logging.getLogger(__name__)

# Under the second for which allauth waits for a lock, or a sign-in that waits on Redis would refuse the next.
TIMEOUT_SECONDS = 0.5
CLIENT_OPTIONS = {"socket_timeout": TIMEOUT_SECONDS, "socket_connect_timeout": TIMEOUT_SECONDS}
PAUSE_SECONDS = 5


@dataclass
class Status:
    is_down: bool = False
    paused_until: float = 0


status = Status()


def is_paused() -> bool:
    """Ask before using Redis. One that hangs would make every call wait, so a failure starts a pause."""
    return time.monotonic() < status.paused_until


@contextmanager
def best_effort() -> Iterator[None]:
    """Leave the block if Redis fails, and go on with the code after it. An outage is logged once."""
    from redis import RedisError  # Only installed with the `scale` extra, which REDIS_URL requires.

    try:
        yield
    except (RedisError, OSError) as error:
        if not status.is_down:
            logger.error("Redis did not answer, so this server works without it for now: %r", error)
        status.is_down, status.paused_until = True, time.monotonic() + PAUSE_SECONDS
    else:
        if status.is_down and not is_paused():
            logger.warning("Redis answers again")
            status.is_down = False


def check(url: str) -> None:
    """For a job. It asks even during a pause, which then lasts until Redis is back, so no visitor waits."""
    with best_effort():
        _client(url).ping()


@cache
def _client(url: str) -> Any:
    from redis import Redis

    return Redis.from_url(url, **CLIENT_OPTIONS)
