"""Rate limits. Each has a tight rate for one browser, and a wide one for all behind an address."""

import contextlib
import ipaddress
import math
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import timedelta
from functools import cache
from typing import TypeVar

from django.conf import settings
from django.http import HttpRequest
from django.utils import timezone
from django.utils.timesince import timeuntil
from limits import RateLimitItem, parse_many
from limits.errors import StorageError
from limits.storage import storage_from_string
from limits.strategies import MovingWindowRateLimiter

from accounts.visitors import visitor_of

Answer = TypeVar("Answer")


@cache
def limiter(url: str = "memory://") -> MovingWindowRateLimiter:
    storage = storage_from_string(url, wrap_exceptions=True, socket_timeout=1, socket_connect_timeout=1)
    return MovingWindowRateLimiter(storage)


def _ask(question: Callable[[MovingWindowRateLimiter], Answer]) -> Answer:
    """The counts are in Redis if there is one. While it is down, each server keeps its own."""
    if settings.REDIS_URL:
        with contextlib.suppress(StorageError):
            return question(limiter(settings.REDIS_URL))
    return question(limiter())


@dataclass(frozen=True)
class Throttle:
    name: str
    per_browser: str
    per_address: str

    def allows(self, request: HttpRequest) -> bool:
        buckets = list(self._buckets(request))
        return _ask(lambda counts: all(counts.test(rate, self.name, key) for rate, key in buckets))

    def count(self, request: HttpRequest) -> None:
        buckets = list(self._buckets(request))
        _ask(lambda counts: sum(counts.hit(rate, self.name, key) for rate, key in buckets) > 0)

    def admits(self, request: HttpRequest) -> bool:
        """Counts the request, if it is allowed."""
        if allowed := self.allows(request):
            self.count(request)
        return allowed

    def wait(self, request: HttpRequest) -> str:
        """How long until a refused request would be allowed, in words."""
        buckets = list(self._buckets(request))
        windows = _ask(
            lambda counts: [counts.get_window_stats(rate, self.name, key) for rate, key in buckets]
        )
        lifted_at = max((window.reset_time for window in windows if not window.remaining), default=0)
        minutes = max(1, math.ceil((lifted_at - time.time()) / 60))
        now = timezone.now()
        return timeuntil(now + timedelta(minutes=minutes), now)

    def _buckets(self, request: HttpRequest) -> Iterator[tuple[RateLimitItem, str]]:
        if not settings.RATE_LIMITS:
            return
        # Whoever drops or changes the cookie is still held by the address's rate.
        if browser := request.COOKIES.get(settings.CSRF_COOKIE_NAME, "")[:64]:
            yield from ((rate, f"browser:{browser}") for rate in parse_many(self.per_browser))
        network = network_of(request.META.get("REMOTE_ADDR", ""))
        yield from ((rate, f"address:{network}") for rate in parse_many(self.per_address))


def asker_of(request: HttpRequest) -> str:
    """One name for whoever is asking, even a passer-by."""
    browser = request.COOKIES.get(settings.CSRF_COOKIE_NAME, "")[:64]
    return visitor_of(request).key or browser or network_of(request.META.get("REMOTE_ADDR", ""))


def network_of(address: str) -> str:
    """An IPv6 customer has a whole /64 to pick addresses from."""
    try:
        parsed = ipaddress.ip_address(address)
    except ValueError:
        return "unknown"
    if isinstance(parsed, ipaddress.IPv4Address):
        return address
    return str(parsed.ipv4_mapped or ipaddress.ip_network((int(parsed), 64), strict=False))
