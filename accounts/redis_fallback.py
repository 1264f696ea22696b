"""The one way to carry on when Redis fails. Rate limits, the cache and broadcasts all use it."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

logger = logging.getLogger(__name__)

_is_down = False


@contextmanager
def best_effort() -> Iterator[None]:
    """Leave the block if Redis fails, and go on with the code after it. An outage is logged once."""
    from redis import RedisError  # Only installed with the `scale` extra, which REDIS_URL requires.

    global _is_down
    try:
        yield
    except (RedisError, OSError) as error:
        if not _is_down:
            logger.error("Redis did not answer, so this server works without it for now: %r", error)
        _is_down = True
    else:
        if _is_down:
            logger.warning("Redis answers again")
        _is_down = False
