"""The next game of a series, with colours swapped."""

from django.db import transaction

from accounts.visitors import Visitor
from games import snapshots
from games.engine import Draws, Ruleset
from games.engine.clock import TimeControl
from games.engine.notation import read_fen
from games.errors import RefusedError
from games.models import Match, Mode, Seat, Status
from games.services import setup
from games.services.guards import count_offer, seated_side
from games.services.store import commit, on_latest
from games.snapshots import Snapshot


@on_latest
def offer(match: Match, visitor: Visitor) -> Snapshot:
    """Online, the game starts once both have asked."""
    side = seated_side(match, visitor)
    if match.status != Status.OVER:
        raise RefusedError("not_over", "Finish this game before you start the next.")
    if not all(seat.ai_level or seat.owner.key for seat in match.seat.values()):
        raise RefusedError("no_opponent", "There is no opponent to play again. Start a new game.")
    if match.rematch_id or match.rematch_offer == side:
        return snapshots.take(match)
    with transaction.atomic():
        if match.mode == Mode.SCREEN or match.rematch_offer:
            match.rematch, match.rematch_offer = _next_game(match), ""
        else:
            count_offer(match, side, "rematch")
            match.rematch_offer = side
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
    options = setup.Options(
        Ruleset(match.ruleset),
        Draws(match.draws),
        read_fen(match.start_fen),
        match.rated,
        TimeControl.parse(match.time_control) if match.time_control else None,
    )
    following = Match(mode=match.mode, status=Status.PLAYING, number_in_series=match.number_in_series + 1)
    return setup.create(following, options, seats)
