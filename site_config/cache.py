from collections.abc import Callable
from typing import Any

from django.core.cache import caches
from django.core.cache.backends.redis import RedisCache

from accounts.redis_fallback import best_effort


def _with_local_fallback(name: str) -> Callable[..., Any]:
    def method(self: RedisCache, *args: Any, **kwargs: Any) -> Any:
        with best_effort():
            return getattr(RedisCache, name)(self, *args, **kwargs)
        return getattr(caches["local"], name)(*args, **kwargs)

    return method


class SharedCache(RedisCache):
    """While Redis is down, people can still sign in, and each server counts their attempts by itself."""

    add = _with_local_fallback("add")
    get = _with_local_fallback("get")
    set = _with_local_fallback("set")
    touch = _with_local_fallback("touch")
    delete = _with_local_fallback("delete")
    incr = _with_local_fallback("incr")
