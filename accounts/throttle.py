"""Rate limits. Each has a tight rate for one browser, and a wide one for all behind an address."""

import ipaddress
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from django.conf import settings
from django.http import HttpRequest
from limits import RateLimitItem, parse_many
from limits.storage import MemoryStorage
from limits.strategies import MovingWindowRateLimiter

from accounts.visitors import visitor_of


@cache
def limiter() -> MovingWindowRateLimiter:
    return MovingWindowRateLimiter(MemoryStorage())


@dataclass(frozen=True)
class Throttle:
    name: str
    per_browser: str
    per_address: str

    def allows(self, request: HttpRequest) -> bool:
        return all(limiter().test(rate, self.name, key) for rate, key in self._buckets(request))

    def count(self, request: HttpRequest) -> None:
        for rate, key in self._buckets(request):
            limiter().hit(rate, self.name, key)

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
