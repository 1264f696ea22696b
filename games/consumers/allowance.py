"""How many sockets and messages one visitor, and all behind one address, may have on this server."""

import asyncio
import time
from collections import Counter
from functools import cache
from typing import NamedTuple

from django.conf import settings
from limits import RateLimitItem, RateLimitItemPerSecond
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter

from games.protocol import SocketRefusal

WINDOW_SECONDS = 5


class Quota(NamedTuple):
    sockets: int
    # Messages in one window.
    burst: int


VISITOR = Quota(sockets=30, burst=100)
ADDRESS = Quota(sockets=500, burst=1000)
# For the socket that every page has.
PAGES_OF_AN_ADDRESS = Quota(sockets=300, burst=1000)
BOTS_OF_AN_ADDRESS = Quota(sockets=300, burst=1000)
MOVES_A_SECOND_OF_A_BOT = 20

_open_sockets: Counter[str] = Counter()
# By bot: when it may move next.
_next_move_at: dict[str, float] = {}


@cache
def limiter() -> FixedWindowRateLimiter:
    return FixedWindowRateLimiter(MemoryStorage())


async def wait_for_turn(bot: str) -> None:
    """A bot's moves are spaced out, not refused, so that a simple program loses none of them."""
    if settings.RATE_LIMITS:
        now = time.monotonic()
        turn = max(now, _next_move_at.get(bot, 0))
        _next_move_at[bot] = turn + 1 / MOVES_A_SECOND_OF_A_BOT
        await asyncio.sleep(turn - now)


class Allowance:
    """The quotas that one socket counts against."""

    def __init__(self) -> None:
        self._rates: dict[str, RateLimitItem] = {}

    def count_socket(self, key: str, quota: Quota) -> None:
        if not settings.RATE_LIMITS:
            return
        self._rates[key] = RateLimitItemPerSecond(quota.burst, WINDOW_SECONDS)
        _open_sockets[key] += 1
        if _open_sockets[key] > quota.sockets:
            raise SocketRefusal.TOO_MANY.error()

    def require_message(self) -> None:
        """A refused message is not counted, so one flooder cannot use up a classroom's quota."""
        if not all(limiter().test(rate, key) for key, rate in self._rates.items()):
            raise SocketRefusal.TOO_FAST.error()

    def count_message(self) -> None:
        for key, rate in self._rates.items():
            limiter().hit(rate, key)

    def release(self) -> None:
        for key in self._rates:
            _open_sockets[key] -= 1
            if not _open_sockets[key]:
                del _open_sockets[key]
                _next_move_at.pop(key, None)
        self._rates.clear()
