"""Going on from a finished casual game. That is always a new game, so the old result stands."""

from collections.abc import Sequence
from dataclasses import replace

from accounts.visitors import Visitor
from games import snapshots
from games.engine import Draws, Reason
from games.errors import RefusedError
from games.models import Match, Seat, Status
from games.services import next_games, setup
from games.services.assists import require_assists
from games.services.guards import finished_side, seated_side
from games.services.store import on_latest
from games.services.takebacks import turns_kept
from games.snapshots import Snapshot


@on_latest
def offer_to_play_on(match: Match, visitor: Visitor) -> Snapshot:
    side = finished_side(match, visitor)
    if match.rated or match.reason != Reason.NO_CAPTURE:
        message = "Play on is only for a casual game drawn by 20 moves without a capture (10 each)."
        raise RefusedError("not_allowed", message)
    return next_games.offer(match, side, next_games.PLAY_ON, _played_on)


@on_latest
def decline_to_play_on(match: Match, visitor: Visitor) -> Snapshot:
    return next_games.decline(match, seated_side(match, visitor), next_games.PLAY_ON)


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
    return next_games.start(match, lambda ended: _continuation(ended, setup.options_of(ended), kept))


def _played_on(match: Match) -> Match:
    """From the final position, under tournament draws."""
    options = replace(setup.options_of(match), draws=Draws.TOURNAMENT, start=match.state.position, quiet=0)
    return _continuation(match, options)


def _continuation(match: Match, options: setup.Options, played: Sequence[str] = ()) -> Match:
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
    return setup.create(following, options, seats, played)
