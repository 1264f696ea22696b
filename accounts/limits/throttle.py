"""Rate limits. Each has a tight rate for one browser, and a wide one for all behind an address."""

import ipaddress
import math
from bisect import bisect_left
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Self, TypeVar, cast

from django.conf import settings
from django.http import HttpRequest
from django.template.defaultfilters import pluralize
from limits import RateLimitItem, parse_many
from limits.storage import MemoryStorage, MovingWindowSupport, storage_from_string
from limits.strategies import MovingWindowRateLimiter

from accounts.identity.visitors import visitor_of
from accounts.limits import redis_fallback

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
        waits = _ask(lambda counts: [self._minutes_to_wait(counts, rate, key, cost) for rate, key in rates])
        return _in_words(max([1, *waits]))

    def _minutes_to_wait(
        self, counts: MovingWindowRateLimiter, rate: RateLimitItem, key: str, cost: int
    ) -> int:
        """Until enough of the counted attempts have left the window, which may be more than the oldest."""
        storage = cast(MovingWindowSupport, counts.storage)

        def has_room_after(minutes: int) -> bool:
            seconds_left = rate.get_expiry() - 60 * minutes
            _, counted = storage.get_moving_window(rate.key_for(self.name, key), rate.amount, seconds_left)
            return counted + cost <= rate.amount

        return bisect_left(range(math.ceil(rate.get_expiry() / 60)), True, key=has_room_after)

    def _rates(self, client: Client) -> list[tuple[RateLimitItem, str]]:
        if not settings.RATE_LIMITS:
            return []
        # Whoever drops or changes the cookie is still held by the address's rate.
        rates = [(rate, f"address:{client.network}") for rate in parse_many(self.per_address)]
        if client.browser:
            rates += [(rate, f"browser:{client.browser}") for rate in parse_many(self.per_browser)]
        return rates


def _in_words(minutes: int) -> str:
    """In one unit, and never rounded down."""
    count, unit = minutes, "minute"
    if minutes > 2 * 24 * 60:
        count, unit = math.ceil(minutes / (24 * 60)), "day"
    elif minutes > 2 * 60 or minutes % 60 == 0:
        count, unit = math.ceil(minutes / 60), "hour"
    return f"{count}\N{NO-BREAK SPACE}{unit}{pluralize(count)}"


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
