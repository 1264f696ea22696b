"""Undo and hints. Either marks the game as assisted."""

from accounts.visitors import Visitor
from games import snapshots
from games.errors import RefusedError
from games.models import Match, Mode
from games.services.guards import playing_side, require_turn
from games.services.records import require_no_rated_game
from games.services.store import commit, on_latest
from games.snapshots import Snapshot


@on_latest
def undo(match: Match, visitor: Visitor) -> Snapshot:
    """Take back the visitor's last move, with the AI's reply if it has come."""
    side = playing_side(match, visitor)
    _require_assists(match, "Undo")
    kept = match.ply - (2 if match.ai_side and match.state.turn is side else 1)
    if kept < 0:
        raise RefusedError("nothing_to_undo", "You have no move to take back yet.")
    match.advance_to(match.replay(kept).state, match.move_list[:kept])
    match.assisted, match.draw_offer = True, ""
    commit(match)
    return snapshots.take(match, "undone")


@on_latest
def grant_hint(match: Match, visitor: Visitor) -> tuple[Match, Snapshot | None]:
    """The match to find a hint for, and a snapshot if asking has changed it."""
    side = playing_side(match, visitor)
    _require_assists(match, "A hint")
    require_turn(match, side)
    require_no_rated_game(visitor)
    if match.assisted:
        return match, None
    match.assisted = True
    commit(match)
    return match, snapshots.take(match)


def _require_assists(match: Match, name: str) -> None:
    if match.mode != Mode.SCREEN:
        raise RefusedError("not_allowed", f"{name} is only for games on one screen.")
    if match.rated:
        raise RefusedError("not_allowed", f"{name} is not available in a rated game.")
