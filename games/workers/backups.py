"""Runs the daily backup on a thread that no move needs."""

import asyncio
import threading

from games.upkeep.backups import making

# Before each look, so that a server which has just started is left in peace.
WAIT_SECONDS = 30


async def keep_up() -> None:
    await asyncio.sleep(WAIT_SECONDS)
    # A daemon, so that a server can stop at once. The next round deletes the half-written copy.
    threading.Thread(target=making.keep_up, name="backup", daemon=True).start()
