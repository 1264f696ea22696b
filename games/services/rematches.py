"""The next game of a series, with colours swapped."""

from accounts.visitors import Visitor
from games.models import Match, Seat, Status
from games.services import next_games, setup
from games.services.store import retry_on_conflict


@retry_on_conflict
def offer(match: Match, visitor: Visitor) -> Match:
    return next_games.offer(match, visitor, next_games.REMATCH, _next_game)


@retry_on_conflict
def decline(match: Match, visitor: Visitor) -> Match:
    return next_games.decline(match, visitor, next_games.REMATCH)


def _next_game(match: Match) -> Match:
    seats = {
        side.opponent: Seat(
            user_id=seat.user_id, guest=seat.guest, ai_level=seat.ai_level, series_points=match.points(side)
        )
        for side, seat in match.seat.items()
    }
    following = Match(source=match.source, status=Status.PLAYING, number_in_series=match.number_in_series + 1)
    return setup.create(following, setup.options_of(match.continues or match), seats)
