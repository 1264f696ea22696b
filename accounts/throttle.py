"""Rate limits. Each has a tight rate for one browser, and a wide one for all behind an address."""

import ipaddress
import math
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import timedelta
from functools import cache
from typing import Self, TypeVar

from django.conf import settings
from django.http import HttpRequest
from django.utils import timezone
from django.utils.timesince import timeuntil
from limits import RateLimitItem, parse_many
from limits.storage import MemoryStorage, storage_from_string
from limits.strategies import MovingWindowRateLimiter

from accounts import redis_fallback
from accounts.visitors import visitor_of

Answer = TypeVar("Answer")


@dataclass(frozen=True)
class Client:
    """Where a request or a socket comes from. `browser` is empty for a client that keeps no cookies."""

    browser: str
    network: str

    @classmethod
    def identify(cls, cookies: Mapping[str, str], address: str) -> Self:
        return cls(cookies.get(settings.CSRF_COOKIE_NAME, "")[:64], network_of(address))


def client_of(request: HttpRequest) -> Client:
    return Client.identify(request.COOKIES, request.META.get("REMOTE_ADDR", ""))


def account_client_of(request: HttpRequest) -> Client:
    """For a limit that a signed-in visitor must not escape by changing a cookie."""
    client = client_of(request)
    return Client(visitor_of(request).key, client.network) if request.user.is_authenticated else client


@cache
def limiter(url: str = "memory://") -> MovingWindowRateLimiter:
    return MovingWindowRateLimiter(storage_from_string(url, **redis_fallback.CLIENT_OPTIONS))


def forget_idle_clients() -> None:
    """The library's memory storage keeps an empty entry for every client that it has ever counted."""
    storage = limiter().storage
    assert isinstance(storage, MemoryStorage)
    for key in [key for key, hits in storage.events.copy().items() if not hits]:
        with storage.locks[key]:
            if not storage.events.get(key):
                storage.clear(key)


def _ask(question: Callable[[MovingWindowRateLimiter], Answer]) -> Answer:
    """The counts are in Redis if there is one. While it is down, each server keeps its own."""
    if settings.REDIS_URL and not redis_fallback.is_paused():
        with redis_fallback.best_effort():
            return question(limiter(settings.REDIS_URL))
    return question(limiter())


@dataclass(frozen=True)
class Throttle:
    """An attempt counts as `cost` of them. No cost may be above the smallest rate, or it never passes."""

    name: str
    per_browser: str
    per_address: str

    def is_exceeded(self, client: Client, cost: int = 1) -> bool:
        """Only looks. Use it with `count` where just some attempts count, such as wrong guesses."""
        rates = self._rates(client)
        return not _ask(
            lambda counts: all(counts.test(rate, self.name, key, cost=cost) for rate, key in rates)
        )

    def count(self, client: Client, cost: int = 1) -> bool:
        """False if one of the rates had no room left."""
        rates = self._rates(client)
        return all(_ask(lambda counts: [counts.hit(rate, self.name, key, cost=cost) for rate, key in rates]))

    def try_count(self, client: Client, cost: int = 1) -> bool:
        """Count one attempt and return True, unless the limit has been reached."""
        # Looking first keeps a refused browser from using up its address. Only counting is atomic.
        return not self.is_exceeded(client, cost) and self.count(client, cost)

    def wait(self, client: Client, cost: int = 1) -> str:
        """How long until a refused client would be allowed, in words."""
        rates = self._rates(client)
        windows = _ask(lambda counts: [counts.get_window_stats(rate, self.name, key) for rate, key in rates])
        lifted_at = max((window.reset_time for window in windows if window.remaining < cost), default=0)
        minutes = max(1, math.ceil((lifted_at - time.time()) / 60))
        now = timezone.now()
        return timeuntil(now + timedelta(minutes=minutes), now)

    def _rates(self, client: Client) -> list[tuple[RateLimitItem, str]]:
        if not settings.RATE_LIMITS:
            return []
        # Whoever drops or changes the cookie is still held by the address's rate.
        rates = [(rate, f"address:{client.network}") for rate in parse_many(self.per_address)]
        if client.browser:
            rates += [(rate, f"browser:{client.browser}") for rate in parse_many(self.per_browser)]
        return rates


def asker_of(request: HttpRequest) -> str:
    """One name for whoever is asking, even a passer-by."""
    client = client_of(request)
    return visitor_of(request).key or client.browser or client.network


def network_of(address: str) -> str:
    """An IPv6 customer has a whole /64 to pick addresses from."""
    try:
        parsed = ipaddress.ip_address(address)
    except ValueError:
        return "unknown"
    if isinstance(parsed, ipaddress.IPv4Address):
        return address
    return str(parsed.ipv4_mapped or ipaddress.ip_network((int(parsed), 64), strict=False))
