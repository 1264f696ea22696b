"""Going on from a finished casual game. That is always a new game, so the old result stands."""

from collections.abc import Sequence
from dataclasses import replace

from django.db import transaction

from accounts.visitors import Visitor
from games import snapshots
from games.engine import Draws, Reason
from games.errors import RefusedError
from games.models import Match, Mode, Seat, Status
from games.services import setup
from games.services.assists import require_assists
from games.services.guards import count_offer, finished_side, seated_side
from games.services.store import commit, on_latest
from games.services.takebacks import turns_kept
from games.snapshots import Snapshot


@on_latest
def offer_to_play_on(match: Match, visitor: Visitor) -> Snapshot:
    """From the final position, under tournament draws. Online, the game starts once both have asked."""
    side = finished_side(match, visitor)
    if match.rated or match.reason != Reason.NO_CAPTURE:
        message = "Play on is only for a casual game drawn by 20 moves without a capture (10 each)."
        raise RefusedError("not_allowed", message)
    if match.rematch_id or match.play_on_offer == side:
        return snapshots.take(match)
    if match.mode == Mode.SCREEN or match.play_on_offer:
        final = match.state.position
        return _go_on(match, replace(setup.options_of(match), draws=Draws.TOURNAMENT, start=final, quiet=0))
    count_offer(match, side, "continuation")
    match.play_on_offer = side
    if match.rematch_offer == side:
        match.rematch_offer = ""
    commit(match)
    return snapshots.take(match)


@on_latest
def decline_to_play_on(match: Match, visitor: Visitor) -> Snapshot:
    """Turn down the opponent's offer, or withdraw one's own."""
    side = seated_side(match, visitor)
    if not match.play_on_offer:
        raise RefusedError("no_offer", "Nobody has asked to play on.")
    event = None if match.play_on_offer == side else "play_on_declined"
    match.play_on_offer = ""
    commit(match)
    return snapshots.take(match, event)


@on_latest
def undo_ending(match: Match, visitor: Visitor) -> Snapshot:
    """The new game has the earlier moves too, so that Undo can go further back."""
    side = finished_side(match, visitor)
    require_assists(match, "Undo")
    if match.rematch_id:
        return snapshots.take(match)
    kept = match.move_list
    # A resignation or an agreed draw is undone by itself, with no move.
    if match.state.outcome:
        kept = kept[: turns_kept(match, side.opponent if match.is_board_for_two else side)]
    return _go_on(match, setup.options_of(match), kept)


def _go_on(match: Match, options: setup.Options, played: Sequence[str] = ()) -> Snapshot:
    """The players keep their colours, and the new game takes the old one's place in their series."""
    seats = {
        side: Seat(
            user_id=seat.user_id, guest=seat.guest, ai_level=seat.ai_level, series_points=seat.series_points
        )
        for side, seat in match.seat.items()
    }
    following = Match(
        mode=match.mode,
        status=Status.PLAYING,
        number_in_series=match.number_in_series,
        continues_id=match.continues_id or match.id,
    )
    with transaction.atomic():
        match.follow_with(setup.create(following, options, seats, played))
        commit(match)
    return snapshots.take(match)
