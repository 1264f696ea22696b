"""How many unfinished games a player may have. Whatever starts a game for a player asks here."""

from django.conf import settings

from accounts import ladder
from accounts.visitors import Visitor
from games.errors import RefusedError
from games.models import Match, Seat, Status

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
    is_rated = dict(seats.values_list("match_id", "match__rated"))
    if len(is_rated) >= MOST_OPEN_GAMES:
        raise NoRoomError(
            f"You have {len(is_rated)} unfinished games. Finish or resign one before you start another."
        )
    rated_ids = [match_id for match_id in is_rated if is_rated[match_id]]
    if rated and len(rated_ids) >= MOST_OPEN_RATED_GAMES:
        raise NoRoomError(_way_out(rated_ids))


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


def _way_out(rated_ids: list[str]) -> str:
    """Short enough for the status box on a phone. An invitation comes first, as it costs no rating."""
    if (excess := len(rated_ids) - MOST_OPEN_RATED_GAMES) > 0:
        way = f"Finish {excess + 1} of them"
    elif Match.objects.filter(id__in=rated_ids, status=Status.WAITING).exists():
        way = "Cancel your invitation"
    else:
        way = "Finish one first"
    return f"You already have {len(rated_ids)} rated games open. {way}, or play a casual game."
