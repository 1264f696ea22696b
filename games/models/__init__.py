"""The stored games. The database holds the only true copy of each."""

from games.models.device_copy import DeviceCopy
from games.models.invitation import Invitation, PageCode
from games.models.live import Attendance, Heartbeat, Seeker
from games.models.match import RULINGS, UNRECORDED, Kind, Limit, Match, Mode, Source, Status, new_match_id
from games.models.seat import CURRENT, OwnedQuerySet, Seat
from games.models.star import Star, StarKind

__all__ = [
    "CURRENT",
    "RULINGS",
    "UNRECORDED",
    "Attendance",
    "DeviceCopy",
    "Heartbeat",
    "Invitation",
    "Kind",
    "Limit",
    "Match",
    "Mode",
    "OwnedQuerySet",
    "PageCode",
    "Seat",
    "Seeker",
    "Source",
    "Star",
    "StarKind",
    "Status",
    "new_match_id",
]
