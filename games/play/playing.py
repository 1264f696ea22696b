"""Making moves and taking them back, and the ways to give a game up."""

from contextlib import suppress

from django.utils import timezone

from accounts.identity.visitors import Visitor
from games import fastpath
from games.engine import FenError, Move, MoveError, Outcome, Reason, Side
from games.engine.setups import check_routes
from games.errors import RefusedError
from games.models import Match, Status
from games.play import policy, timing
from games.play.deadlines import credit_lag, unless_flag_fell
from games.play.finish import finish
from games.play.policy import Action
from games.play.refusals import Denied
from games.play.snapshots import Event
from games.play.store import VersionConflictError, commit, id_of, retry_on_conflict


def move(match: Match | str, visitor: Visitor, text: str, ply: int, think: int | None = None) -> Match:
    moved = None
    if cached := fastpath.recent_matches.take(id_of(match)):
        # The cached match may be out of date, so a refusal is checked against the database.
        with suppress(VersionConflictError, RefusedError):
            moved = _move(cached, visitor, text, ply, think)
    moved = moved or _move_in_latest(match, visitor, text, ply, think)
    fastpath.recent_matches.keep(moved)
    return moved


def _move(match: Match, visitor: Visitor, text: str, ply: int, think: int | None) -> Match:
    if think is not None and ply == match.ply and match.seat[match.state.turn].owner == visitor:
        credit_lag(match, think)
    return _move_in_time(match, visitor, text, ply)


@unless_flag_fell
def _move_in_time(match: Match, visitor: Visitor, text: str, ply: int) -> Match:
    if ply != match.ply:
        policy.require_stage(match, visitor, Action.MOVE)
        raise Denied.STALE_MOVE.error()
    policy.require(match, visitor, Action.MOVE)
    return _play(match, text)


_move_in_latest = retry_on_conflict(_move)


@retry_on_conflict
def ai_move(match: Match, version: int, chosen: Move) -> Match:
    """Does nothing if the match has changed since the AI began to think."""
    if match.version != version:
        return match
    try:
        check_routes(match.state.after(chosen))
    except FenError:
        # A player would be asked for another move, but the AI would choose this one again.
        return finish(match, Outcome(None, Reason.ABORTED))
    return _play(match, chosen)


def _play(match: Match, wanted: Move | str) -> Match:
    try:
        found = match.state.find_move(wanted)
    except MoveError as error:
        routes = [str(route) for route in error.routes]
        raise RefusedError(error.code, error.message, rule=error.rule, routes=routes) from error
    event = _drop_offers(match)
    _make(match, found)
    try:
        check_routes(match.state)
    except FenError as error:
        raise RefusedError("too_many_routes", error.message) from error
    # In the same write, so that no crash falls between the two. It leaves a draw offer standing.
    if reply := timing.of(match).take_reply(found):
        _make(match, reply)
        event = event or Event("conditional_played")
    outcome = match.state.outcome
    return finish(match, outcome) if outcome else commit(match, event)


def _make(match: Match, legal: Move) -> None:
    now, timer = timezone.now(), timing.of(match)
    timer.end_turn(now)
    match.set_position(match.state.after(legal), [*match.move_list, str(legal)])
    timer.start_turn(now)


def take_back(match: Match, side: Side) -> Match:
    """That side's last move, with the reply if there was one."""
    turns, timer = match.turns_since_move_of(side), timing.of(match)
    kept = match.move_list[:-turns]
    timer.undo_turns(turns)
    match.set_position(match.replay(len(kept)).state, kept)
    timer.start_turn(timezone.now())
    match.assisted = True
    match.draw_offer, match.takeback_offer, match.conditionals = "", "", ""
    return commit(match, Event("undone"))


def _drop_offers(match: Match) -> Event | None:
    """Any move ends a request for a takeback, and moving instead of answering declines a draw."""
    turns = match.turns_since_move_of(Side(match.takeback_offer)) if match.takeback_offer else None
    match.takeback_offer = ""
    if match.draw_offer == match.state.turn.opponent:
        match.draw_offer = ""
        return Event("draw_declined", turns)
    return Event("takeback_lapsed", turns) if turns else None


@retry_on_conflict
@unless_flag_fell
def resign(match: Match, visitor: Visitor) -> Match:
    side = policy.require(match, visitor, Action.RESIGN)
    return finish(match, Outcome(side.opponent, Reason.RESIGNED))


@retry_on_conflict
def impose(match: Match, outcome: Outcome) -> Match:
    """Ends a game without its players' say. One that has ended meanwhile stays as it is."""
    return match if match.status == Status.OVER else finish(match, outcome)


@retry_on_conflict
def pause(match: Match) -> Match:
    """The clock stands still until the player's next move."""
    if not match.clock_since:
        return match
    timing.of(match).stop(timezone.now())
    return commit(match)


@retry_on_conflict
def correct(match: Match, ruling: str) -> Match:
    match.correction = ruling
    return commit(match)


@retry_on_conflict
def abort(match: Match, visitor: Visitor) -> Match:
    policy.require(match, visitor, Action.ABORT)
    return finish(match, Outcome(None, Reason.ABORTED))
