"""How much one browser, and one address, may add to the library over time.

This is what holds a visitor who drops the cookie to get more room.
"""

from math import ceil

from accounts.limits.throttle import Client, Throttle
from games.engine.pdn.reader import MEGABYTE
from games.study.library.refusals import LibraryRefusal

_UNIT = MEGABYTE // 8
_VOLUME = Throttle("import-size", per_browser=f"{80 * 8}/day", per_address=f"{200 * 8}/day;{600 * 8}/30 days")


def count_volume(client: Client, size: int, stored: int = 0) -> None:
    """Refuses `size` more bytes, on top of a collection's `stored`, if the client has added too many.

    The limiter keeps an entry for each unit, so a unit is large. It is counted when its first byte is stored.
    Many small additions then cost as much as one large one.
    """
    cost = ceil((stored + size) / _UNIT) - ceil(stored / _UNIT)
    if cost > 0 and not _VOLUME.try_count(client, cost):
        raise LibraryRefusal.MANY_MEGABYTES.error(wait=_VOLUME.wait(client, cost))
