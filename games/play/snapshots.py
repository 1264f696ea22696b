"""A match as the JSON that its sockets are sent. Every message is the whole state."""

import json
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from typing import Any, TypedDict

from django.conf import settings
from django.utils import timezone

from accounts.identity.visitors import Visitor
from accounts.models import Unrated
from games.engine import Side
from games.models import Limit, Match, Seat, Status
from games.play import policy, timing

_encode = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


@dataclass(frozen=True)
class Event:
    """Something that just happened, and that the new state alone would not show."""

    name: str
    # If a request for a takeback lapsed, how many turns it would have undone.
    takeback_turns: int | None = None


class Snapshot(TypedDict):
    """Plain values, so that it can cross a channel layer. Only `addressed_to` may reach a client."""

    match_id: str
    version: int
    awaits_ai: bool
    shared: str  # What everyone is sent, encoded once.
    owners: dict[str, str]
    actions: dict[str, list[str]]
    turn: str
    code: str | None
    conditionals: str


def take(match: Match, event: Event | None = None) -> Snapshot:
    state, outcome, moves = match.state, match.outcome, match.move_list
    clock, now = timing.of(match).clock, timezone.now()
    move_limit = _move_limit(match)
    shared = {
        "type": "state",
        "version": match.version,
        "status": match.status,
        "mode": match.mode,
        "kind": match.kind,
        "source": match.source,
        "supported_actions": policy.supported_actions(match),
        "ruleset": match.ruleset,
        "draws": match.draws,
        "rated": match.rated,
        "guest_made_casual": match.guest_made_casual,
        "assisted": match.assisted,
        "players": {side: describe_player(match, side) for side in Side},
        "challenge": match.challenged and {"opponent": match.challenged.username, "declined": match.declined},
        "start_fen": match.start_fen,
        "fen": match.fen,
        "ply": len(moves),
        "opening_turns": match.opening_turns,
        "opening": match.opening_name,
        "turn": state.turn,
        "moves": moves,
        "legal": [str(move) for move in state.legal_moves] if match.status == Status.PLAYING else [],
        "quiet": state.quiet,
        "quiet_limit": state.draws.quiet_limit,
        "draw_offer": match.draw_offer or None,
        "takeback_offer": match.takeback_offer or None,
        "declined_offer": _declined_offer(match),
        "takeback_turns": _takeback_turns(match, event),
        "time_control": match.time_control or None,
        "clock": clock and {side: clock.remaining(side, now) for side in Side},
        "clock_running": clock and clock.running,
        "expires_in": move_limit and milliseconds_until(move_limit.at, now),
        "time_limit": move_limit and move_limit.limit,
        "expired": match.missed_limit == Limit.DAY,
        "missed_limit": match.missed_limit or None,
        "presence": describe_presence(match, now),
        "outcome": outcome and {"winner": outcome.winner, "reason": outcome.reason},
        "correction": match.correction or None,
        "series": {"game": match.number_in_series, **{side.value: match.points(side) for side in Side}},
        "pair": _pair(match),
        "rematch_offer": match.rematch_offer or None,
        "play_on_offer": match.play_on_offer or None,
        "rematch": match.rematch_id,
        "event": event and event.name,
    }
    return Snapshot(
        match_id=match.id,
        version=match.version,
        awaits_ai=match.awaits_ai,
        shared=_encode(shared),
        owners={side.value: match.seat[side].owner.key for side in Side},
        actions={side.value: list(map(str, policy.actions(match, side))) for side in Side},
        turn=state.turn.value,
        code=match.invitation.code if match.status == Status.WAITING else None,
        conditionals=match.conditionals,
    )


def addressed_to(visitor: Visitor, snapshot: Snapshot) -> str:
    """The state message for one visitor."""
    key = visitor.key
    sides = tuple(side for side, owner in snapshot["owners"].items() if owner and owner == key)
    if not sides:
        return snapshot["shared"][:-1] + _personal_fields((), (), None, "")
    actions = snapshot["actions"][snapshot["turn"] if len(sides) == 2 else sides[0]]
    lines = "" if snapshot["turn"] in sides else snapshot["conditionals"]
    return snapshot["shared"][:-1] + _personal_fields(sides, tuple(actions), snapshot["code"], lines)


def state_for(visitor: Visitor, match: Match) -> Any:
    """The same message as plain values, for a page to start from."""
    return json.loads(addressed_to(visitor, take(match)))


@lru_cache(64)
def _personal_fields(sides: tuple[str, ...], actions: tuple[str, ...], code: str | None, lines: str) -> str:
    """JSON that takes the place of the shared object's closing brace."""
    fields = {"you": sides, "actions": actions, "code": code, "conditionals": lines.splitlines()}
    return "," + json.dumps(fields)[1:]


def describe_presence(match: Match, now: datetime) -> dict[str, Any] | None:
    """`serial` orders these, as `version` does states."""
    if not match.is_online:
        return None
    claim = timing.of(match).claim()
    return {
        "serial": sum(seat.presence_changes for seat in match.seat.values()),
        **{side.value: match.seat[side].present for side in Side},
        "claim_in": claim and milliseconds_until(claim.at, now),
        "claim_limit": claim and claim.limit,
    }


def _move_limit(match: Match) -> timing.Deadline | None:
    """The deadline for this move, unless the clock shows it."""
    deadline = timing.of(match).deadline() if match.status == Status.PLAYING else None
    return deadline if deadline and deadline.limit is not Limit.CLOCK else None


def _pair(match: Match) -> dict[str, float] | None:
    if not match.number_in_pair:
        return None
    return {"game": match.number_in_pair, **{side.value: match.pair_points(side) for side in Side}}


def _declined_offer(match: Match) -> dict[str, str] | None:
    side, _, action = match.declined_offer.partition(":")
    return {"side": side, "type": action} if side else None


def _takeback_turns(match: Match, event: Event | None) -> int | None:
    if match.takeback_offer:
        return match.turns_since_move_of(Side(match.takeback_offer))
    return event.takeback_turns if event else None


def milliseconds_until(moment: datetime, now: datetime) -> int:
    return max(0, round(1000 * (moment - now).total_seconds()))


def describe_player(match: Match, side: Side) -> dict[str, Any]:
    seat = match.seat[side]
    if seat.ai_level:
        return {"kind": "ai", "name": settings.AI_NAME, "level": seat.ai_level, "rating": seat.rating}
    if match.is_board_for_two:
        # The two swap colours with each game of their series.
        started_as_red = (side is Side.RED) == (match.number_in_series % 2 == 1)
        return {"kind": "local", "name": "Player 1" if started_as_red else "Player 2"}
    if seat.user:
        account = {"kind": "account", "name": seat.user.username, "next_level": seat.next_level}
        return account | _rating(seat) | _nickname(seat)
    if seat.guest:
        guest = {"kind": "guest", "name": seat.nickname or "Guest", "next_level": seat.next_level}
        return guest | _nickname(seat)
    if match.challenged and match.seat[side.opponent].owner.key:
        return {"kind": "nobody", "name": match.challenged.username}
    return {"kind": "nobody", "name": "Open seat" if match.status == Status.WAITING else "Anonymous"}


def _nickname(seat: Seat) -> dict[str, Any]:
    return {"nickname": seat.nickname} if seat.nickname else {}


def _rating(seat: Seat) -> dict[str, Any]:
    return {
        "rating": seat.rating,
        "provisional": seat.provisional,
        "rating_change": seat.rating_change,
        "unrated_because": Unrated(seat.unrated_because).label if seat.unrated_because else None,
    }
