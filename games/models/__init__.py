"""The database is the only truth."""

from games.models.invitation import INVITATION_LIFE, Invitation
from games.models.live import Attendance, Pulse, Seeker
from games.models.match import Match, Mode, Status, new_match_id
from games.models.seat import OwnedQuerySet, Seat

__all__ = [
    "INVITATION_LIFE",
    "Attendance",
    "Invitation",
    "Match",
    "Mode",
    "OwnedQuerySet",
    "Pulse",
    "Seat",
    "Seeker",
    "Status",
    "new_match_id",
]
