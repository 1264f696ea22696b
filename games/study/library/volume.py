"""How much one browser, and one address, may add to the library over time.

This is what holds a visitor who drops the cookie to get more room.
"""

from accounts.throttle import Client, Throttle
from games.engine.pdn.reader import MEGABYTE
from games.errors import RefusedError

_UNIT = MEGABYTE // 8
_VOLUME = Throttle("import-size", per_browser=f"{80 * 8}/day", per_address=f"{200 * 8}/day;{600 * 8}/30 days")


def count_volume(client: Client, size: int) -> None:
    """Refuses `size` more bytes if the client has stored too many of late."""
    # Rounded, as small additions are held by their number.
    cost = round(size / _UNIT)
    if cost > 0 and not _VOLUME.try_count(client, cost):
        wait = _VOLUME.wait(client, cost)
        raise RefusedError("too_fast", f"Too many megabytes have been stored from here. Wait {wait}.")
