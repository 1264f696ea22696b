"""The stored games. The database holds the only true copy of each."""

from games.models.invitation import Invitation
from games.models.live import Attendance, Heartbeat, Seeker
from games.models.match import Limit, Match, Mode, Source, Status, new_match_id
from games.models.seat import OwnedQuerySet, Seat

__all__ = [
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
