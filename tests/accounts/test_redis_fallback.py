from unittest.mock import Mock

import pytest
from django.core.cache import caches
from django.core.cache.backends.redis import RedisCache
from redis import TimeoutError as RedisTimeoutError

from accounts.limits import redis_fallback, throttle
from games.workers import broadcast
from site_config import backends
from site_config.cache import SharedCache


@pytest.fixture
def hanging(monkeypatch, settings):
    """Stands for every call to Redis, and counts them."""
    call = Mock(side_effect=RedisTimeoutError)
    settings.REDIS_URL = "redis://unused"
    local = throttle.limiter()
    monkeypatch.setattr(redis_fallback, "status", redis_fallback.Status())
    monkeypatch.setattr(redis_fallback, "_client", lambda url: Mock(ping=call))
    monkeypatch.setattr(throttle, "limiter", lambda url="": Mock(test=call, hit=call) if url else local)
    for name in ("add", "get", "set"):
        monkeypatch.setattr(RedisCache, name, call)
    return call


async def test_after_one_failure_nothing_waits_for_redis(hanging, caplog):
    cache, rate = SharedCache("redis://unused", {}), throttle.Throttle("test", "1/hour", "1/hour")
    cache.set("key", "value")
    assert cache.get("key") == "value"
    assert [rate.try_count(throttle.Client("ada", "home")) for _ in range(2)] == [True, False]
    assert not await broadcast._try_redis(hanging)
    assert (hanging.call_count, len(caplog.records)) == (1, 1)


def test_the_check_keeps_up_the_pause_until_redis_answers(hanging, caplog):
    for _ in range(2):
        redis_fallback.status.paused_until = 0
        redis_fallback.check("redis://unused")
        assert redis_fallback.is_paused()
    hanging.side_effect, redis_fallback.status.paused_until = None, 0
    redis_fallback.check("redis://unused")
    assert not redis_fallback.is_paused()
    assert [record.levelname for record in caplog.records] == ["ERROR", "WARNING"]


def test_allauths_locks_never_reach_redis(hanging):
    assert SharedCache("redis://unused", {}).add("allauth:rl:login:lock", True)
    assert (hanging.call_count, caches["local"].get("allauth:rl:login:lock")) == (0, True)


def test_a_password_may_hold_a_comma_or_a_semicolon():
    configured = backends.caches("redis://:a,b;c@127.0.0.1:6379/0")["default"]
    client = SharedCache(configured["LOCATION"], configured)._cache.get_client(write=True)
    assert client.connection_pool.connection_kwargs["password"] == "a,b;c"
