"""Undo, hints and early reviews. Each marks the game as assisted."""

from accounts.visitors import Visitor
from games import snapshots
from games.errors import RefusedError
from games.models import Match, Mode, Status
from games.services.guards import playing_side, require_turn
from games.services.records import require_no_rated_game
from games.services.store import commit, on_latest
from games.services.takebacks import take_back
from games.snapshots import Snapshot


@on_latest
def undo(match: Match, visitor: Visitor) -> Snapshot:
    """Take back the visitor's last move, with the AI's reply if it has come."""
    side = playing_side(match, visitor)
    require_assists(match, "Undo")
    return take_back(match, side.opponent if match.is_board_for_two else side)


@on_latest
def grant_hint(match: Match, visitor: Visitor) -> tuple[Match, Snapshot | None]:
    """The match to find a hint for, and a snapshot if asking has changed it."""
    side = playing_side(match, visitor)
    require_assists(match, "A hint")
    require_turn(match, side)
    require_no_rated_game(visitor)
    return match, _mark(match)


@on_latest
def grant_review(match: Match, visitor: Visitor) -> Snapshot | None:
    """A review of one's own game while it goes on is as good as a hint."""
    if not match.is_open_to_study:
        raise RefusedError("not_allowed", "A rated or online game can be reviewed once it is over.")
    return _mark(match) if match.status == Status.PLAYING and match.sides_of(visitor) else None


def _mark(match: Match) -> Snapshot | None:
    if match.assisted:
        return None
    match.assisted = True
    commit(match)
    return snapshots.take(match)


def require_assists(match: Match, name: str) -> None:
    if match.mode != Mode.SCREEN:
        raise RefusedError("not_allowed", f"{name} is only for games on one screen.")
    if match.rated:
        raise RefusedError("not_allowed", f"{name} is not available in a rated game.")
