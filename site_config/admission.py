"""How many connections a server takes, and how much one address may be sending to it."""

import sys
from collections import Counter
from enum import Enum

from django.conf import settings
from django.utils.translation import gettext_lazy as _

from accounts.limits.throttle import network_of
from site_config import proxies

MOST_CONNECTIONS_OF_AN_ADDRESS = 1000
# Thirty imports of the largest size.
MOST_UPLOAD_BYTES_OF_AN_ADDRESS = 64 * 1024 * 1024
# Python's select() there ends the process at 512 sockets, which include those to Redis.
MOST_CONNECTIONS_ON_WINDOWS = 450
# Refused connections that stay open for a moment, to be told why. Any more are closed at once.
MOST_BEING_REFUSED = 30


class Refusal(Enum):
    SERVER_FULL = 503, _("The site has as many visitors as it can take. Please try again in a minute.")
    CONNECTIONS = 429, _("Too many connections are open from your network. Close some tabs, then try again.")
    UPLOADS = 429, _("Too many files are being sent from your network at once. Try again in a minute.")
    REQUESTS = 429, _("Too many requests from your network are waiting. Try again in a minute.")


def capacity() -> int:
    """The connections that this process can hold, with file descriptors to spare for everything else."""
    if sys.platform == "win32":
        return MOST_CONNECTIONS_ON_WINDOWS
    import resource

    files = resource.getrlimit(resource.RLIMIT_NOFILE)[0]
    return sys.maxsize if files == resource.RLIM_INFINITY else files - max(files // 8, 128)


class Shares:
    """Amounts that are held under a key, added up for each network."""

    def __init__(self) -> None:
        self._held: dict[object, tuple[str, int]] = {}
        self.of_network: Counter[str] = Counter()

    def __len__(self) -> int:
        return len(self._held)

    def take(self, key: object, network: str, amount: int = 1) -> None:
        self._held[key] = network, amount
        self.of_network[network] += amount

    def release(self, key: object) -> None:
        if key in self._held:
            network, amount = self._held.pop(key)
            self.of_network[network] -= amount
            if not self.of_network[network]:
                del self.of_network[network]


class Admission:
    def __init__(self, most_connections: int) -> None:
        self._most = most_connections
        # On a small server too, one address leaves room for others.
        self._most_of_an_address = min(MOST_CONNECTIONS_OF_AN_ADDRESS, most_connections * 3 // 4)
        self._connections, self._uploads = Shares(), Shares()
        self._refused: set[object] = set()

    def can_answer(self, address: str) -> bool:
        """False if a new connection would be refused, and there is no room even to tell it why."""
        return len(self._refused) < MOST_BEING_REFUSED or self._refusal_for(address) is None

    def connect(self, connection: object, address: str) -> Refusal | None:
        if refusal := self._refusal_for(address):
            self._refused.add(connection)
        else:
            self._connections.take(connection, network_of(address))
        return refusal

    def disconnect(self, connection: object) -> None:
        self._refused.discard(connection)
        self._connections.release(connection)

    def start_upload(self, request: object, address: str, size: int) -> Refusal | None:
        network = network_of(address)
        held = self._uploads.of_network[network]
        # Ordinary forms get through even when files have used up the address's share.
        most = MOST_UPLOAD_BYTES_OF_AN_ADDRESS * (1 if size > settings.FORM_MAX_BYTES else 2)
        if settings.RATE_LIMITS and held + size > most:
            return Refusal.UPLOADS
        self._uploads.take(request, network, size)
        return None

    def finish_upload(self, request: object) -> None:
        self._uploads.release(request)

    def _refusal_for(self, address: str) -> Refusal | None:
        if len(self._connections) >= self._most:
            return Refusal.SERVER_FULL
        is_over = self._connections.of_network[network_of(address)] >= self._most_of_an_address
        # A proxy's connections are everyone's, so the proxy has to limit them.
        is_limited = is_over and settings.RATE_LIMITS and not proxies.is_trusted(address)
        return Refusal.CONNECTIONS if is_limited else None
