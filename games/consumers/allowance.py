"""How many sockets and messages one visitor, and all behind one address, may have on this server."""

import time
from dataclasses import dataclass, field

from django.conf import settings

from games.errors import RefusedError


@dataclass(frozen=True)
class Limit:
    sockets: int
    messages_a_second: int
    burst: int


VISITOR = Limit(sockets=30, messages_a_second=20, burst=100)
ADDRESS = Limit(sockets=500, messages_a_second=200, burst=1000)


@dataclass
class _Bucket:
    limit: Limit
    tokens: float
    sockets: int = 0
    filled_at: float = field(default_factory=time.monotonic)

    def refill(self) -> None:
        now = time.monotonic()
        self.tokens = min(
            self.limit.burst, self.tokens + (now - self.filled_at) * self.limit.messages_a_second
        )
        self.filled_at = now


_buckets: dict[str, _Bucket] = {}


class Allowance:
    """One socket's share."""

    def __init__(self) -> None:
        self._held: dict[str, _Bucket] = {}

    def draw_on(self, key: str, limit: Limit) -> None:
        if not settings.RATE_LIMITS:
            return
        bucket = self._held[key] = _buckets.setdefault(key, _Bucket(limit, limit.burst))
        bucket.sockets += 1
        if bucket.sockets > limit.sockets:
            raise RefusedError(
                "too_many_sockets", "Too many games are open from here at once. Close some tabs."
            )

    def spend(self) -> None:
        """A refused message costs nothing, so one flooder cannot use up a classroom's share."""
        for bucket in self._held.values():
            bucket.refill()
            if bucket.tokens < 1:
                raise RefusedError("too_fast", "That is too many messages at once. Please slow down.")
        for bucket in self._held.values():
            bucket.tokens -= 1

    def refund(self) -> None:
        for bucket in self._held.values():
            bucket.tokens += 1

    def release(self) -> None:
        for key, bucket in self._held.items():
            bucket.sockets -= 1
            if not bucket.sockets:
                del _buckets[key]
        self._held.clear()
