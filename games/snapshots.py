"""A match as the JSON that its sockets are sent. Every message is the whole state."""

import json
from datetime import datetime
from functools import lru_cache
from typing import Any, TypedDict

from django.conf import settings
from django.utils import timezone

from accounts.models import Unrated
from accounts.visitors import Visitor
from games.engine import Side
from games.models import Match, Mode, Seat, Status

_encode = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


class Snapshot(TypedDict):
    """Plain values, so that it can cross a channel layer. Only `addressed_to` may reach a client."""

    match_id: str
    version: int
    awaits_ai: bool
    shared: str  # What everyone is sent, encoded once.
    owners: dict[str, str]
    code: str | None


def take(match: Match, event: str | None = None) -> Snapshot:
    """`event` names something that just happened and that the state alone would not show."""
    state, outcome, moves = match.state, match.outcome, match.move_list
    clock, now = match.clock, timezone.now()
    shared = {
        "type": "state",
        "version": match.version,
        "status": match.status,
        "mode": match.mode,
        "ruleset": match.ruleset,
        "draws": match.draws,
        "rated": match.rated,
        "guest_made_casual": match.guest_made_casual,
        "assisted": match.assisted,
        "players": {side: describe_player(match, side) for side in Side},
        "start_fen": match.start_fen,
        "fen": match.fen,
        "ply": len(moves),
        "turn": state.turn,
        "moves": moves,
        "legal": [str(move) for move in state.legal_moves] if match.status == Status.PLAYING else [],
        "quiet": state.quiet,
        "quiet_limit": state.draws.quiet_limit,
        "draw_offer": match.draw_offer or None,
        "takeback_offer": match.takeback_offer or None,
        "time_control": match.time_control or None,
        "clock": clock and {side: clock.remaining(side, now) for side in Side},
        "clock_running": clock and clock.running,
        "expires_in": _milliseconds_until(match.expires_at, now),
        "expired": match.expired,
        "presence": describe_presence(match, now),
        "outcome": outcome and {"winner": outcome.winner, "reason": outcome.reason},
        "series": {"game": match.number_in_series, **{side.value: match.points(side) for side in Side}},
        "rematch_offer": match.rematch_offer or None,
        "play_on_offer": match.play_on_offer or None,
        "rematch": match.rematch_id,
        "event": event,
    }
    return Snapshot(
        match_id=match.id,
        version=match.version,
        awaits_ai=match.awaits_ai,
        shared=_encode(shared),
        owners={side.value: match.seat[side].owner.key for side in Side},
        code=match.invitation.code if match.status == Status.WAITING else None,
    )


def addressed_to(visitor: Visitor, snapshot: Snapshot) -> str:
    """The state message for one visitor."""
    key = visitor.key
    sides = tuple(side for side, owner in snapshot["owners"].items() if owner and owner == key)
    return snapshot["shared"][:-1] + _personal_ending(sides, snapshot["code"] if sides else None)


@lru_cache(16)
def _personal_ending(sides: tuple[str, ...], code: str | None) -> str:
    return "," + json.dumps({"you": sides, "code": code})[1:]


def describe_presence(match: Match, now: datetime) -> dict[str, Any] | None:
    """`serial` orders these, as `version` does states."""
    if match.mode != Mode.FRIEND:
        return None
    return {
        "serial": sum(seat.presence_changes for seat in match.seat.values()),
        **{side.value: match.seat[side].present for side in Side},
        "claim_in": _milliseconds_until(match.claimable_at(), now),
    }


def _milliseconds_until(moment: datetime | None, now: datetime) -> int | None:
    return None if moment is None else max(0, round(1000 * (moment - now).total_seconds()))


def describe_player(match: Match, side: Side) -> dict[str, Any]:
    seat = match.seat[side]
    if seat.ai_level:
        return {"kind": "ai", "name": settings.AI_NAME, "level": seat.ai_level, "rating": seat.rating}
    if match.is_board_for_two:
        # The two swap colours with each game of their series.
        started_as_red = (side is Side.RED) == (match.number_in_series % 2 == 1)
        return {"kind": "local", "name": "Player 1" if started_as_red else "Player 2"}
    if seat.user:
        return {"kind": "account", "name": seat.user.username, "next_level": seat.next_level, **_rating(seat)}
    if seat.guest:
        return {"kind": "guest", "name": "Guest", "next_level": seat.next_level}
    return {"kind": "nobody", "name": "Open seat" if match.status == Status.WAITING else "Anonymous"}


def _rating(seat: Seat) -> dict[str, Any]:
    return {
        "rating": seat.rating,
        "provisional": seat.provisional,
        "rating_change": seat.rating_change,
        "unrated_because": Unrated(seat.unrated_because).label if seat.unrated_because else None,
    }
