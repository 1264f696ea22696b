"""Each match as this server's last move left it, so that the next move is one statement and no read.

It is only a guess: the write is conditional on the version, and a refusal is checked against the database.
"""

import threading
from collections.abc import Callable
from contextlib import suppress

from games.errors import RefusedError
from games.models import Match, Mode, Status
from games.services.store import OvertakenError, on_latest
from games.snapshots import Snapshot

_MOST = 5_000
_matches: dict[str, Match] = {}
_lock = threading.Lock()


def attempt(match_id: str, change: Callable[[Match], Snapshot]) -> Snapshot:
    def change_and_keep(match: Match) -> Snapshot:
        snapshot = change(match)
        _keep(match)
        return snapshot

    # Taken out, so that no two threads hold it, and one that failed halfway is never used again.
    if guess := forget(match_id):
        with suppress(OvertakenError, RefusedError):
            return change_and_keep(guess)
    return on_latest(change_and_keep)(match_id)


def forget(match_id: str) -> Match | None:
    with _lock:
        return _matches.pop(match_id, None)


def _keep(match: Match) -> None:
    # Presence changes without a version, so a match is kept only until someone is heard to come or go.
    is_settled = match.mode == Mode.SCREEN or all(seat.present for seat in match.seat.values())
    if match.status == Status.PLAYING and is_settled and not match.awaits_ai:
        with _lock:
            _matches[match.id] = match
            if len(_matches) > _MOST:
                del _matches[next(iter(_matches))]
