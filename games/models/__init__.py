"""The stored games. The database holds the only true copy of each."""

from games.models.device_copy import DeviceCopy
from games.models.holiday import Holiday
from games.models.invitation import Invitation, PageCode
from games.models.live import Attendance, Heartbeat, Online, VisitorChange
from games.models.match import RULINGS, UNRECORDED, Kind, Limit, Match, Mode, Source, Status, new_match_id
from games.models.seat import CURRENT, OwnedQuerySet, Seat
from games.models.seek import Seek, SeekEnd
from games.models.star import Star, StarKind

__all__ = [
    "CURRENT",
    "RULINGS",
    "UNRECORDED",
    "Attendance",
    "DeviceCopy",
    "Heartbeat",
    "Holiday",
    "Invitation",
    "Kind",
    "Limit",
    "Match",
    "Mode",
    "Online",
    "OwnedQuerySet",
    "PageCode",
    "Seat",
    "Seek",
    "SeekEnd",
    "Source",
    "Star",
    "StarKind",
    "Status",
    "VisitorChange",
    "new_match_id",
]
