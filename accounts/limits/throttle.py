"""Rate limits. Each has a tight rate for one browser, and a wide one for all behind an address.

A rate's period begins with the first attempt, and the library forgets the client when it ends. Its moving
windows would keep an entry in memory for every client that they had ever counted.
"""

import ipaddress
import math
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Self, TypeVar

from django.conf import settings
from django.http import HttpRequest
from django.utils.functional import lazy
from django.utils.translation import npgettext
from limits import RateLimitItem, parse_many
from limits.storage import storage_from_string
from limits.strategies import FixedWindowRateLimiter

from accounts.limits import redis_fallback

Answer = TypeVar("Answer")


@dataclass(frozen=True)
class Client:
    """Where a request or a socket comes from. `browser` is empty for a client that keeps no cookies."""

    browser: str
    network: str
    is_bot: bool = False

    @classmethod
    def identify(cls, cookies: Mapping[str, str], address: str) -> Self:
        return cls(cookies.get(settings.CSRF_COOKIE_NAME, "")[:64], network_of(address))

    def as_bot(self, user_id: int) -> "Client":
        """The bots at an address have a share of their own, so that none can use up the people's."""
        return Client(f"user:{user_id}", f"bots:{self.network}", is_bot=True)


def client_of(request: HttpRequest) -> Client:
    client = Client.identify(request.COOKIES, request.META.get("REMOTE_ADDR", ""))
    return client.as_bot(request.bot.pk) if hasattr(request, "bot") else client


def account_client_of(request: HttpRequest) -> Client:
    """For a limit that a signed-in visitor must not escape by changing a cookie."""
    client = client_of(request)
    return Client(f"user:{request.user.pk}", client.network) if request.user.is_authenticated else client


@cache
def limiter(url: str = "memory://") -> FixedWindowRateLimiter:
    return FixedWindowRateLimiter(storage_from_string(url, **redis_fallback.CLIENT_OPTIONS))


def _ask(question: Callable[[FixedWindowRateLimiter], Answer]) -> Answer:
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
        return not _ask(lambda counts: all(counts.test(rate, key, cost=cost) for rate, key in rates))

    def count(self, client: Client, cost: int = 1) -> bool:
        """False if one of the rates had no room left."""
        rates = self._rates(client)
        return all(_ask(lambda counts: [counts.hit(rate, key, cost=cost) for rate, key in rates]))

    def try_count(self, client: Client, cost: int = 1) -> bool:
        """Count one attempt and return True, unless the limit has been reached."""
        # Looking first keeps a refused browser from using up its address. Only counting is atomic.
        return not self.is_exceeded(client, cost) and self.count(client, cost)

    def wait(self, client: Client, cost: int = 1) -> str:
        """How long until a refused client would be allowed. It is put into words when it is shown."""
        rates = self._rates(client)
        periods = _ask(lambda counts: [counts.get_window_stats(rate, key) for rate, key in rates])
        ends = max((period.reset_time for period in periods if period.remaining < cost), default=0)
        return lazy(_in_words, str)(max(1, math.ceil((ends - time.time()) / 60)))

    def _rates(self, client: Client) -> list[tuple[RateLimitItem, str]]:
        if not settings.RATE_LIMITS:
            return []
        # Whoever drops or changes the cookie is still held by the address's rate.
        limits = {f"address:{client.network}": self.per_address}
        if client.browser:
            limits[f"browser:{client.browser}"] = self.per_browser
        return [(rate, f"{self.name}:{who}") for who, rates in limits.items() for rate in parse_many(rates)]


def _in_words(minutes: int) -> str:
    """In one unit, and never rounded down."""
    if minutes > 2 * 24 * 60:
        count = math.ceil(minutes / (24 * 60))
        words = npgettext("time to wait", "{count}\xa0day", "{count}\xa0days", count)
    elif minutes > 2 * 60 or minutes % 60 == 0:
        count = math.ceil(minutes / 60)
        words = npgettext("time to wait", "{count}\xa0hour", "{count}\xa0hours", count)
    else:
        count = minutes
        words = npgettext("time to wait", "{count}\xa0minute", "{count}\xa0minutes", count)
    return words.format(count=count)


def network_of(address: str) -> str:
    """An IPv6 customer has a whole /64 to pick addresses from."""
    try:
        parsed = ipaddress.ip_address(address)
    except ValueError:
        return "unknown"
    if isinstance(parsed, ipaddress.IPv4Address):
        return address
    return str(parsed.ipv4_mapped or ipaddress.ip_network((int(parsed), 64), strict=False))
