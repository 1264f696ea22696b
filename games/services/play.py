"""Moves, by people and by the AI, and the ways to give a game up."""

from django.utils import timezone

from accounts.visitors import Visitor
from games import snapshots
from games.engine import Move, MoveError, Outcome, Reason
from games.errors import RefusedError
from games.models import Match, Status
from games.services import recent
from games.services.deadlines import in_time
from games.services.finish import finish
from games.services.guards import playing_side, require_turn, seated_side
from games.services.store import commit, on_latest
from games.snapshots import Snapshot


def move(match_id: str, visitor: Visitor, text: str, ply: int) -> Snapshot:
    return recent.attempt(match_id, lambda match: _move(match, visitor, text, ply))


@in_time
def _move(match: Match, visitor: Visitor, text: str, ply: int) -> Snapshot:
    side = playing_side(match, visitor)
    if ply != match.ply:
        raise RefusedError("stale_move", "That move was made for another position, so it was not played.")
    require_turn(match, side)
    return _play(match, text)


@on_latest
def ai_move(match: Match, version: int, chosen: Move) -> Snapshot | None:
    """None if the match has changed since the AI began to think."""
    return _play(match, chosen) if match.version == version else None


def _play(match: Match, wanted: Move | str) -> Snapshot:
    try:
        found = match.state.find_move(wanted)
    except MoveError as error:
        raise RefusedError(error.code, str(error)) from error
    # Moving instead of answering declines a draw offer.
    declined = match.draw_offer == match.state.turn.opponent
    if declined:
        match.draw_offer = ""
    match.advance_to(match.state.after(found), [*match.move_list, str(found)], timezone.now())
    if match.state.outcome:
        finish(match, match.state.outcome)
    else:
        commit(match)
    return snapshots.take(match, "draw_declined" if declined and not match.outcome else None)


@on_latest
@in_time
def resign(match: Match, visitor: Visitor) -> Snapshot:
    finish(match, Outcome(playing_side(match, visitor).opponent, Reason.RESIGNED))
    return snapshots.take(match)


@on_latest
def abort(match: Match, visitor: Visitor) -> Snapshot:
    seated_side(match, visitor)
    if match.status == Status.OVER:
        raise RefusedError("game_over", "The game is over.")
    if match.both_have_moved:
        raise RefusedError("too_late", "Both sides have moved, so the game can no longer be aborted.")
    finish(match, Outcome(None, Reason.ABORTED))
    return snapshots.take(match)
