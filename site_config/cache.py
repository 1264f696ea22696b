from collections.abc import Callable
from typing import Any

from django.core.cache import caches
from django.core.cache.backends.redis import RedisCache
from redis import RedisError


def _or_locally(name: str) -> Callable[..., Any]:
    def method(self: RedisCache, *args: Any, **kwargs: Any) -> Any:
        try:
            return getattr(RedisCache, name)(self, *args, **kwargs)
        except RedisError:
            return getattr(caches["local"], name)(*args, **kwargs)

    return method


class SharedCache(RedisCache):
    """While Redis is down, people can still sign in, and each server counts their attempts by itself."""

    add, get, set, touch, delete, incr = map(_or_locally, ("add", "get", "set", "touch", "delete", "incr"))
