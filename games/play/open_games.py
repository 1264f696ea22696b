"""How many unfinished games a player may have. Whatever starts a game for a player asks here."""

from django.conf import settings
from django.db.models import QuerySet
from django.utils import timezone

from accounts.identity.visitors import Visitor
from accounts.models import User
from accounts.ratings import fair_play, ladder
from games.engine.messages import Message, Sentence, ngettext_noop
from games.engine.messages import gettext_noop as _
from games.errors import RefusedError
from games.models import Kind, Match, Seat, Status

MOST_OPEN_GAMES = 50
# A bot has no need to rest, so it also has a limit on the games that it plays at once.
MOST_LIVE_GAMES_OF_A_BOT = 10


class NoRoom(Sentence):
    """Short enough for the status box on a phone. A `way_out` is one of the last three."""

    OPPONENT = _("Your opponent must finish another game first.")
    UNFINISHED = ngettext_noop(
        "You have {count} unfinished game. Finish or resign it before you start another.",
        "You have {count} unfinished games. Finish or resign one before you start another.",
    )
    RATED = ngettext_noop(
        "You already have {count} rated game open. {way_out}",
        "You already have {count} rated games open. {way_out}",
    )
    RATED_SLOW = ngettext_noop(
        "You already have {count} rated slow game open. {way_out}",
        "You already have {count} rated slow games open. {way_out}",
    )
    CANCEL = _("Cancel your invitation, or play a casual game.")
    FINISH_ONE = _("Finish one first, or play a casual game.")
    FINISH_SOME = _("Finish {number} of them, or play a casual game.")


class NoRoomError(RefusedError):
    def __init__(self, message: Message) -> None:
        super().__init__("too_many_games", message)


class OpponentHasNoRoomError(NoRoomError):
    pass


def unfinished_of(visitor: Visitor) -> QuerySet[Match]:
    return Match.objects.filter(
        id__in=Seat.objects.owned_by(visitor).filter(unfinished=True).values("match_id")
    )


def require_room(visitor: Visitor, kind: str, *, rated: bool, besides: str = "") -> None:
    """Room for one game more than the visitor has, `besides` the match with that id."""
    if not settings.RATE_LIMITS:
        return
    matches = list(unfinished_of(visitor).exclude(id=besides).only("rated", "kind", "status", "updated_at"))
    if len(matches) >= MOST_OPEN_GAMES:
        raise NoRoomError(NoRoom.UNFINISHED(count=len(matches)))
    slow = kind == Kind.SLOW
    lately = timezone.now() - fair_play.RATED_GAME_IS_LIVE
    live = 0 if slow else sum(match.kind != Kind.SLOW and match.updated_at > lately for match in matches)
    if (
        live >= MOST_LIVE_GAMES_OF_A_BOT
        and User.objects.filter(pk=visitor.user_id or 0, is_bot=True).exists()
    ):
        raise NoRoomError(NoRoom.UNFINISHED(count=live))
    alike = [match for match in matches if match.rated and (match.kind == Kind.SLOW) == slow]
    excess = len(alike) - (fair_play.MOST_OPEN_RATED_SLOW_GAMES if slow else fair_play.MOST_OPEN_RATED_GAMES)
    if rated and excess >= 0:
        # An invitation comes first, as it costs no rating.
        one = NoRoom.CANCEL if any(match.status == Status.WAITING for match in alike) else NoRoom.FINISH_ONE
        way_out = NoRoom.FINISH_SOME(number=excess + 1) if excess else one()
        raise NoRoomError((NoRoom.RATED_SLOW if slow else NoRoom.RATED)(count=len(alike), way_out=way_out))


def admit(match: Match, visitor: Visitor, *, opponent_too: bool = False) -> None:
    """Call in the transaction that gives the visitor a seat in this match. A refusal rolls it back."""
    if not settings.RATE_LIMITS:
        return
    others = {seat.owner for seat in match.seat.values() if opponent_too and seat.owner.key} - {visitor}
    # Of two games that start at once, the second waits here and then counts the first.
    ladder.lock_players(player.user_id for player in (visitor, *others) if player.user_id)
    require_room(visitor, match.kind, rated=match.rated, besides=match.id)
    for opponent in others:
        try:
            require_room(opponent, match.kind, rated=match.rated, besides=match.id)
        except NoRoomError:
            raise OpponentHasNoRoomError(NoRoom.OPPONENT()) from None
