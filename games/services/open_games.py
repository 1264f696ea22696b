"""How many unfinished games a player may have. Whatever starts a game for a player asks here."""

from django.conf import settings

from accounts import ladder
from accounts.visitors import Visitor
from games import snapshots
from games.engine import Side
from games.errors import RefusedError
from games.models import Match, Seat, Status
from games.services import store

MOST_OPEN_GAMES = 50
# Each one is a loss that can be kept off the rating by not finishing it.
MOST_OPEN_RATED_GAMES = 2


class NoRoomError(RefusedError):
    def __init__(self, message: str) -> None:
        super().__init__("too_many_games", message)


class OpponentHasNoRoomError(NoRoomError):
    pass


def require_room(visitor: Visitor, *, rated: bool, besides: str = "") -> None:
    """Room for one game more than the visitor has, `besides` the match with that id."""
    if not settings.RATE_LIMITS:
        return
    seats = Seat.objects.owned_by(visitor).filter(match__finished_at=None).exclude(match_id=besides)
    is_rated = dict(seats.order_by("match__created_at").values_list("match_id", "match__rated"))
    if len(is_rated) >= MOST_OPEN_GAMES:
        raise NoRoomError(
            f"You have {len(is_rated)} unfinished games. Finish or resign one before you start another."
        )
    rated_ids = [match_id for match_id in is_rated if is_rated[match_id]]
    if rated and len(rated_ids) >= MOST_OPEN_RATED_GAMES:
        raise NoRoomError(_what_to_finish(visitor, rated_ids))


def admit(match: Match, visitor: Visitor, *, opponent_too: bool = False) -> None:
    """Call in the transaction that gives the visitor a seat in this match. A refusal rolls it back."""
    if not settings.RATE_LIMITS:
        return
    others = {seat.owner for seat in match.seat.values() if opponent_too and seat.owner.key} - {visitor}
    # Of two games that start at once, the second waits here and then counts the first.
    ladder.lock_players(player.user_id for player in (visitor, *others) if player.user_id)
    require_room(visitor, rated=match.rated, besides=match.id)
    for opponent in others:
        try:
            require_room(opponent, rated=match.rated, besides=match.id)
        except NoRoomError:
            raise OpponentHasNoRoomError("Your opponent must finish another game first.") from None


def _what_to_finish(visitor: Visitor, rated_ids: list[str]) -> str:
    have = f"You have {len(rated_ids)} rated games open"
    if (excess := len(rated_ids) - MOST_OPEN_RATED_GAMES) > 0:
        return f"{have}. Finish {excess + 1} of them to start another. The front page lists them."
    oldest = store.load(rated_ids[0])
    if oldest.status == Status.WAITING:
        return f"{have}, the most allowed. Cancel your invitation first, from the front page."
    other_side = next(side for side in Side if oldest.seat[side].owner != visitor)
    opponent = snapshots.describe_player(oldest, other_side)["name"]
    return f"{have}, the most allowed. Finish the one against {opponent} first, from the front page."
