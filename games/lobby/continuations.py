"""Going on from a finished casual game. That is a new match, but only the old one's result is counted."""

from collections.abc import Sequence
from dataclasses import replace

from accounts.identity.visitors import Visitor
from games.engine import Draws, Reason
from games.lobby import next_games
from games.models import Match, Status
from games.play import policy, setup
from games.play.policy import Action
from games.play.store import retry_on_conflict


@retry_on_conflict
def offer_to_play_on(match: Match, visitor: Visitor) -> Match:
    return next_games.offer(match, visitor, Action.PLAY_ON, _played_on)


@retry_on_conflict
def undo_ending(match: Match, visitor: Visitor) -> Match:
    """The new game has the earlier moves too, so that Undo can go further back."""
    side = policy.require(match, visitor, Action.UNDO_ENDING)
    if match.rematch_id:
        return match
    kept = match.move_list[match.opening_turns :]
    # A resignation or an agreed draw is undone without a move.
    if match.state.outcome:
        kept = kept[: -match.turns_since_move_of(policy.undoing_side(match, side))]
    return next_games.start(match, visitor, lambda ended: _continuation(ended, setup.options_of(ended), kept))


def _played_on(match: Match) -> Match:
    """From the final position, under tournament draws."""
    options = replace(
        setup.options_of(match), draws=Draws.TOURNAMENT, start=match.state.position, quiet=0, opening=()
    )
    return _continuation(match, options)


def _continuation(match: Match, options: setup.Options, played: Sequence[str] = ()) -> Match:
    """The players keep their colours, and the new game takes the old one's place in their series."""
    seats = {
        side: seat.for_next_game(seat.series_points, seat.pair_points) for side, seat in match.seat.items()
    }
    # An aborted game counts for nothing, so the game that takes it up is the one to count.
    original_id = match.continues_id or (None if match.reason == Reason.ABORTED else match.id)
    following = Match(
        source=match.source,
        status=Status.PLAYING,
        number_in_series=match.number_in_series,
        number_in_pair=match.number_in_pair,
        continues_id=original_id,
        assisted=True,
    )
    return setup.create(following, options, seats, played)
