"""What a player may do in a match just now.

Services call `require` before they change anything, and the snapshot sends `actions` to the page. Both read
the same rules, so the page offers just what this match allows. A limit on the visitor, such as a rate,
can still refuse a command.
"""

from enum import StrEnum
from functools import cache

from django.utils import timezone

from accounts.identity.visitors import Visitor
from games.engine import Reason, Side
from games.engine.messages import SideName
from games.models import Kind, Match, Source, Status
from games.models.match import PUBLIC_SOURCES
from games.play import timing
from games.play.refusals import Denied

_FIRST_OFFERS = 3
_TURNS_PER_OFFER = 10
# For one player in a game.
MOST_PHRASES = 12
MOST_GIFTS = 20


class Action(StrEnum):
    """The types of command that a player can send."""

    MOVE = "move"
    RESIGN = "resign"
    ABORT = "abort"
    DRAW = "draw"
    TAKEBACK = "takeback"
    CLAIM = "claim"
    UNDO = "undo"
    HINT = "hint"
    REMATCH = "rematch"
    PLAY_ON = "play_on"
    UNDO_ENDING = "undo_ending"
    CONDITIONAL = "conditional"
    SAY = "say"
    GIVE_TIME = "give_time"


_BASICS = (Action.MOVE, Action.RESIGN, Action.ABORT, Action.DRAW, Action.REMATCH)
_ONLINE = (*_BASICS, Action.CLAIM, Action.SAY, Action.GIVE_TIME), (Action.TAKEBACK, Action.PLAY_ON)
# The actions that the games from each source have, and those that a casual one has besides.
BY_SOURCE: dict[str, tuple[tuple[Action, ...], tuple[Action, ...]]] = {
    Source.SCREEN: (_BASICS, (Action.UNDO, Action.HINT, Action.PLAY_ON, Action.UNDO_ENDING)),
    Source.INVITATION: _ONLINE,
    Source.PAIRING: _ONLINE,
    Source.TOURNAMENT: ((Action.MOVE, Action.RESIGN, Action.DRAW, Action.CLAIM, Action.SAY), ()),
}
# For each action that is an offer: the refusals when there is none to answer, and when none is left to make.
_OFFERS: dict[str, tuple[Denied, Denied]] = {
    Action.DRAW: (Denied.NO_DRAW_OFFER, Denied.TOO_MANY_DRAW_OFFERS),
    Action.TAKEBACK: (Denied.NO_TAKEBACK_OFFER, Denied.TOO_MANY_TAKEBACK_OFFERS),
    Action.REMATCH: (Denied.NO_REMATCH_OFFER, Denied.TOO_MANY_REMATCH_OFFERS),
    Action.PLAY_ON: (Denied.NO_PLAY_ON_OFFER, Denied.TOO_MANY_PLAY_ON_OFFERS),
}
# The stages of a game at which each action can be allowed.
_STAGES: dict[Action, tuple[Status, ...]] = {
    **dict.fromkeys(Action, (Status.PLAYING,)),
    **dict.fromkeys((Action.REMATCH, Action.PLAY_ON, Action.UNDO_ENDING), (Status.OVER,)),
    Action.ABORT: (Status.WAITING, Status.PLAYING),
    Action.SAY: (Status.PLAYING, Status.OVER),
}


def supported_actions(match: Match) -> tuple[Action, ...]:
    """Those that this kind of game has, whether or not they are allowed just now."""
    return _supported(match.source, match.kind, match.rated, bool(match.time_control))


@cache
def _supported(source: str, kind: str, rated: bool, has_clock: bool) -> tuple[Action, ...]:
    always, if_casual = BY_SOURCE[source]
    supported = [*always, *(() if rated else if_casual)]
    if kind == Kind.SLOW:
        supported = [*(action for action in supported if action is not Action.CLAIM), Action.CONDITIONAL]
    if kind == Kind.SLOW or not has_clock:
        supported = [action for action in supported if action is not Action.GIVE_TIME]
    return tuple(supported)


def actions(match: Match, side: Side) -> list[Action]:
    """Those that this side may send now."""
    if match.rematch_id:
        return []
    return [
        action
        for action in supported_actions(match)
        if match.status in _STAGES[action]
        and (
            _why_not(match, side, action) is None or (action in _OFFERS and _may_answer(match, side, action))
        )
    ]


def require(match: Match, visitor: Visitor, action: Action) -> Side:
    """The side that the visitor acts for. Raises `RefusedError` if the action is not allowed now."""
    side = require_stage(match, visitor, action)
    if action not in supported_actions(match):
        raise _not_supported(match, action).error()
    if refusal := _why_not(match, side, action):
        raise refusal.error(side=SideName(match.state.ruleset, match.state.turn))
    return side


def require_answer(match: Match, visitor: Visitor, action: Action) -> Side:
    """Like `require`, for answering an offer."""
    # During a game, an answer to a rematch is refused as `no_offer`, so its stage is not checked.
    is_for_afterwards = Status.OVER in _STAGES[action]
    side = _side_of(match, visitor) if is_for_afterwards else require_stage(match, visitor, action)
    if not _may_answer(match, side, action):
        raise _OFFERS[action][0].error()
    return side


def require_stage(match: Match, visitor: Visitor, action: Action) -> Side:
    """The first part of `require`: the visitor has a seat, and the game is at a stage for this action."""
    side, stages = _side_of(match, visitor), _STAGES[action]
    if match.status in stages:
        return side
    if Status.PLAYING not in stages:
        raise Denied.NOT_OVER.error()
    raise (Denied.GAME_OVER if match.status == Status.OVER else Denied.NOT_STARTED).error()


def is_open_to_study(match: Match) -> bool:
    """A review of a game in progress is as good as a hint."""
    return match.status == Status.OVER or Action.HINT in supported_actions(match)


def is_public(match: Match) -> bool:
    """Whether its players' profiles link to it while it lasts. Any other game is known only by its link."""
    return (match.rated or match.source in PUBLIC_SOURCES) and match.status == Status.PLAYING


def has_coach(match: Match) -> bool:
    return match.ai_side is not None and Action.HINT in supported_actions(match)


def _side_of(match: Match, visitor: Visitor) -> Side:
    """On a shared screen, it is the side to move."""
    sides = match.sides_of(visitor)
    if not sides:
        raise Denied.WATCHING.error()
    return match.state.turn if len(sides) == 2 else sides[0]


def _not_supported(match: Match, action: Action) -> Denied:
    match action:
        case Action.ABORT | Action.TAKEBACK | Action.REMATCH | Action.PLAY_ON if (
            match.source == Source.TOURNAMENT
        ):
            return Denied.NOT_IN_TOURNAMENT
        case Action.UNDO | Action.UNDO_ENDING:
            return Denied.UNDO_ONLINE if match.is_online else Denied.UNDO_RATED
        case Action.HINT:
            return Denied.HINT_ONLINE if match.is_online else Denied.HINT_RATED
        case Action.TAKEBACK:
            return Denied.NO_TAKEBACKS
        case Action.PLAY_ON:
            return Denied.NO_PLAY_ON
        case Action.CLAIM:
            return Denied.NO_CLAIMS if match.is_online else Denied.CANNOT_CLAIM
        case Action.CONDITIONAL:
            return Denied.NO_CONDITIONALS
    return Denied.NOT_IN_THIS_GAME


def _may_answer(match: Match, side: Side, action: Action) -> bool:
    """One's own offer too, if it is of a next game, or if one visitor has both seats."""
    if (maker := match.offer(action)) != side:
        return bool(maker)
    return match.status == Status.OVER or match.seat[side].owner == match.seat[side.opponent].owner


def _has_move_to_undo(match: Match, side: Side) -> bool:
    """The moves of a set opening are never taken back."""
    return match.ply - match.turns_since_move_of(side) >= match.opening_turns


def undoing_side(match: Match, side: Side) -> Side:
    """Whose last move Undo takes back. On a shared screen, it is whoever moved last."""
    return side.opponent if match.is_board_for_two else side


def _why_not(match: Match, side: Side, action: str) -> Denied | None:
    """For an action that the game has, at a stage for it. Every move asks, and enums match slowly."""
    has_turn = side is match.state.turn
    match action:
        case "move" | "hint":
            return None if has_turn else Denied.NOT_YOUR_TURN
        case "resign":
            return None
        case "say":
            if not match.started_at or match.ai_side or match.was_ended_by_ban:
                return Denied.NOBODY_LISTENS
            return None if match.phrases.count(f"{side}:") < MOST_PHRASES else Denied.TOO_MANY_PHRASES
        case "give_time":
            return None if match.offers_made.count(f"{side}:{action}") < MOST_GIFTS else Denied.TOO_MANY_GIFTS
        case "abort":
            return Denied.TOO_LATE_TO_ABORT if match.both_have_moved else None
        case "claim":
            claim = None if has_turn else timing.of(match).claim()
            return None if claim and claim.at <= timezone.now() else Denied.CANNOT_CLAIM
        case "draw":
            if match.draw_offer:
                return Denied.DRAW_IS_OFFERED if match.draw_offer == side else None
        case "takeback":
            if match.takeback_offer:
                return Denied.TAKEBACK_IS_OFFERED
            if not _has_move_to_undo(match, side):
                return Denied.NOTHING_TO_UNDO
        case "undo":
            return None if _has_move_to_undo(match, undoing_side(match, side)) else Denied.NOTHING_TO_UNDO
        case "conditional":
            return Denied.CONDITIONAL_ON_OWN_TURN if has_turn else None
        case "rematch" | "play_on" | "undo_ending" if not match.has_both_players or match.was_ended_by_ban:
            return Denied.NO_OPPONENT
        case "undo_ending":
            # A resignation or an agreed draw is undone without a move.
            return _why_not(match, side, Action.UNDO) if match.state.outcome else None
        case "play_on" if match.reason != Reason.NO_CAPTURE:
            return Denied.NO_PLAY_ON
        case "rematch" | "play_on" if match.rematch_id or match.offer(action):
            return None  # Accepting an offer, or repeating one, is not a new offer.
    # It is a new offer. There are three of each kind, and during the game one more for every ten turns.
    if (extra := match.offers_made.count(f"{side}:{action}") - _FIRST_OFFERS) < 0:
        return None
    is_earned = match.status == Status.PLAYING and extra < match.ply // _TURNS_PER_OFFER
    return None if is_earned else _OFFERS[action][1]
