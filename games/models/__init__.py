"""The stored games. The database holds the only true copy of each."""

from games.models.invitation import Invitation
from games.models.live import Attendance, Heartbeat, Seeker
from games.models.match import SLOW_SUFFIX, Limit, Match, Mode, Source, Status, new_match_id
from games.models.seat import CURRENT, OwnedQuerySet, Seat

__all__ = [
    "CURRENT",
    "SLOW_SUFFIX",
    "Attendance",
    "Heartbeat",
    "Invitation",
    "Limit",
    "Match",
    "Mode",
    "OwnedQuerySet",
    "Seat",
    "Seeker",
    "Source",
    "Status",
    "new_match_id",
]
