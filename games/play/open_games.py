"""How many unfinished games a player may have. Whatever starts a game for a player asks here."""

from django.conf import settings
from django.db.models import QuerySet

from accounts.identity.visitors import Visitor
from accounts.ratings import ladder
from games.errors import RefusedError
from games.models import Match, Seat, Status

MOST_OPEN_GAMES = 50
# Each one is a loss that can be kept off the rating by not finishing it.
MOST_OPEN_RATED_GAMES = 2
# Counted apart, or two games that last for months would be all that a player could have.
MOST_OPEN_RATED_SLOW_GAMES = 10


class NoRoomError(RefusedError):
    def __init__(self, message: str) -> None:
        super().__init__("too_many_games", message)


class OpponentHasNoRoomError(NoRoomError):
    pass


def unfinished_of(visitor: Visitor) -> QuerySet[Match]:
    return Match.objects.filter(
        id__in=Seat.objects.owned_by(visitor).filter(unfinished=True).values("match_id")
    )


def require_room(visitor: Visitor, *, rated: bool, slow: bool, besides: str = "") -> None:
    """Room for one game more than the visitor has, `besides` the match with that id."""
    if not settings.RATE_LIMITS:
        return
    matches = list(unfinished_of(visitor).exclude(id=besides).only("rated", "kind", "status"))
    if len(matches) >= MOST_OPEN_GAMES:
        raise NoRoomError(
            f"You have {len(matches)} unfinished games. Finish or resign one before you start another."
        )
    alike = [match for match in matches if match.rated and match.is_slow == slow]
    most = MOST_OPEN_RATED_SLOW_GAMES if slow else MOST_OPEN_RATED_GAMES
    if rated and len(alike) >= most:
        raise NoRoomError(_way_out(alike, most))


def admit(match: Match, visitor: Visitor, *, opponent_too: bool = False) -> None:
    """Call in the transaction that gives the visitor a seat in this match. A refusal rolls it back."""
    if not settings.RATE_LIMITS:
        return
    others = {seat.owner for seat in match.seat.values() if opponent_too and seat.owner.key} - {visitor}
    # Of two games that start at once, the second waits here and then counts the first.
    ladder.lock_players(player.user_id for player in (visitor, *others) if player.user_id)
    require_room(visitor, rated=match.rated, slow=match.is_slow, besides=match.id)
    for opponent in others:
        try:
            require_room(opponent, rated=match.rated, slow=match.is_slow, besides=match.id)
        except NoRoomError:
            raise OpponentHasNoRoomError("Your opponent must finish another game first.") from None


def _way_out(rated: list[Match], most: int) -> str:
    """Short enough for the status box on a phone. An invitation comes first, as it costs no rating."""
    if (excess := len(rated) - most) > 0:
        way = f"Finish {excess + 1} of them"
    elif any(match.status == Status.WAITING for match in rated):
        way = "Cancel your invitation"
    else:
        way = "Finish one first"
    kind = "rated slow" if rated[0].is_slow else "rated"
    return f"You already have {len(rated)} {kind} games open. {way}, or play a casual game."
