"""The next game of a series, with colours swapped."""

from django.db import transaction

from accounts.visitors import Visitor
from games import snapshots
from games.errors import RefusedError
from games.models import Match, Mode, Seat, Status
from games.services import setup
from games.services.guards import count_offer, finished_side, seated_side
from games.services.store import commit, on_latest
from games.snapshots import Snapshot


@on_latest
def offer(match: Match, visitor: Visitor) -> Snapshot:
    """Online, the game starts once both have asked."""
    side = finished_side(match, visitor)
    if match.rematch_id or match.rematch_offer == side:
        return snapshots.take(match)
    with transaction.atomic():
        if match.mode == Mode.SCREEN or match.rematch_offer:
            match.follow_with(_next_game(match))
        else:
            count_offer(match, side, "rematch")
            match.rematch_offer = side
            if match.play_on_offer == side:
                match.play_on_offer = ""
        commit(match)
    return snapshots.take(match)


@on_latest
def decline(match: Match, visitor: Visitor) -> Snapshot:
    """Turn down the opponent's offer, or withdraw one's own."""
    side = seated_side(match, visitor)
    if not match.rematch_offer:
        raise RefusedError("no_offer", "No rematch has been offered.")
    event = None if match.rematch_offer == side else "rematch_declined"
    match.rematch_offer = ""
    commit(match)
    return snapshots.take(match, event)


def _next_game(match: Match) -> Match:
    seats = {
        side.opponent: Seat(
            user_id=seat.user_id, guest=seat.guest, ai_level=seat.ai_level, series_points=match.points(side)
        )
        for side, seat in match.seat.items()
    }
    following = Match(mode=match.mode, status=Status.PLAYING, number_in_series=match.number_in_series + 1)
    return setup.create(following, setup.options_of(match.continues or match), seats)
