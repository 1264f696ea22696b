"""The players' next game: a rematch, or a continuation of a casual game by Play on or Undo."""

from dataclasses import replace

from django.db import transaction

from accounts.blocking import blocks
from accounts.identity.visitors import Visitor
from games.engine import Draws, Reason, Side
from games.models import Match, Status
from games.play import open_games, policy, setup
from games.play.policy import Action
from games.play.refusals import Denied
from games.play.snapshots import Event
from games.play.store import commit, retry_on_conflict

_OFFERS = (Action.REMATCH, Action.PLAY_ON)
ACTIONS = (*_OFFERS, Action.UNDO_ENDING)


@retry_on_conflict
def ask(match: Match, visitor: Visitor, action: Action) -> Match:
    """Online, the game starts once both have asked. A player's new offer replaces their other one."""
    side = policy.require(match, visitor, action)
    earlier = offer_of(match, side)
    if match.rematch_id or earlier is action:
        return match
    if match.is_online:
        _require_may_meet(match, side)
    if match.is_online and not match.offer(action):
        open_games.require_room(visitor, match.kind, rated=match.rated)
        if earlier:
            match.drop_offer(earlier)
        match.make_offer(action, side)
        return commit(match)
    with transaction.atomic():
        match.rematch = _rematch(match) if action is Action.REMATCH else _continuation(match, action, side)
        match.rematch_offer, match.play_on_offer = "", ""
        commit(match)  # First, so that a second request for the same game is retried and not refused.
        open_games.admit(match.rematch, visitor, opponent_too=True)
    return match


@retry_on_conflict
def decline(match: Match, visitor: Visitor, action: Action) -> Match:
    """Turn down the opponent's offer, or withdraw one's own."""
    if policy.require_answer(match, visitor, action) == match.offer(action):
        match.drop_offer(action)
        return commit(match, Event(f"{action}_withdrawn"))
    match.decline_offer(action)
    return commit(match, Event(f"{action}_declined"))


def drop_offer_of(match: Match, side: Side) -> Match:
    """For a player who has left."""
    if action := offer_of(match, side):
        match.drop_offer(action)
        commit(match, Event(f"{action}_lapsed"))
    return match


def _require_may_meet(match: Match, side: Side) -> None:
    own, other = match.seat[side], match.seat[side.opponent]
    if other.user and not other.user.is_active:
        raise Denied.NO_OPPONENT.error()
    if blocks.has_blocked(own.owner, other.owner):
        raise Denied.OPPONENT_IS_BLOCKED.error()
    if blocks.has_blocked(other.owner, own.owner):
        raise Denied.NO_MORE_GAMES.error()


def offer_of(match: Match, side: Side) -> Action | None:
    return next((action for action in _OFFERS if match.offer(action) == side), None)


def _rematch(match: Match) -> Match:
    """Colours swap. A ballot is played twice, not counting an aborted game, and then another is drawn."""
    options, was_played = setup.options_of(match.continues or match), match.reason != Reason.ABORTED
    following = Match(source=match.source, status=Status.PLAYING, number_in_series=match.number_in_series + 1)
    repeats_return_game = match.number_in_pair == 2 and not was_played
    if repeats_return_game or (match.number_in_pair == 1 and was_played):
        following.number_in_pair = 2
    elif options.opening:
        options = replace(options, opening=setup.draw_ballot(match.ruleset))
    if repeats_return_game:
        following.number_in_series = match.number_in_series
    seats = {
        side if repeats_return_game else side.opponent: seat.for_next_game(
            match.points(side), match.pair_points(side) if following.number_in_pair == 2 else 0
        )
        for side, seat in match.seat.items()
    }
    return setup.create(following, options, seats)


def _continuation(match: Match, action: Action, asker: Side) -> Match:
    """Colours stay, and it takes the old game's place in the series. Only the old one's result is counted."""
    options, played = setup.options_of(match), []
    if action is Action.PLAY_ON:
        options = replace(options, draws=Draws.TOURNAMENT, start=match.state.position, quiet=0, opening=())
    else:
        # With the earlier moves, Undo can go further back.
        played = match.move_list[match.opening_turns :]
        # A resignation or an agreed draw is undone without a move.
        if match.state.outcome:
            played = played[: -match.turns_since_move_of(policy.undoing_side(match, asker))]
    seats = {
        side: seat.for_next_game(seat.series_points, seat.pair_points) for side, seat in match.seat.items()
    }
    following = Match(
        source=match.source,
        status=Status.PLAYING,
        number_in_series=match.number_in_series,
        number_in_pair=match.number_in_pair,
        # An aborted game counts for nothing, so the game that takes it up is the one to count.
        continues_id=match.continues_id or (None if match.reason == Reason.ABORTED else match.id),
        assisted=True,
    )
    return setup.create(following, options, seats, played)
