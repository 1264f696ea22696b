from collections.abc import Callable
from typing import Any

from django.core.cache import caches
from django.core.cache.backends.redis import RedisCache

from accounts.limits import redis_fallback


def _with_local_fallback(name: str) -> Callable[..., Any]:
    def method(self: RedisCache, key: str, *args: Any, **kwargs: Any) -> Any:
        # allauth's locks stay on this server. One that an outage left in Redis would refuse sign-ins.
        if not (key.endswith(":lock") or redis_fallback.is_paused()):
            with redis_fallback.best_effort():
                return getattr(RedisCache, name)(self, key, *args, **kwargs)
        return getattr(caches["local"], name)(key, *args, **kwargs)

    return method


class SharedCache(RedisCache):
    """While Redis is down, people can still sign in, and each server counts their attempts by itself."""

    add = _with_local_fallback("add")
    get = _with_local_fallback("get")
    set = _with_local_fallback("set")
    touch = _with_local_fallback("touch")
    delete = _with_local_fallback("delete")
    incr = _with_local_fallback("incr")
