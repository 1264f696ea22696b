"""A match as the JSON that its sockets are sent. Every message is the whole state.

A snapshot holds codes. `addressed_to` words them last, since two players may not share a language.
"""

import json
from collections.abc import Callable
from datetime import datetime
from functools import lru_cache
from typing import Any, NamedTuple, TypedDict

from django.utils import timezone, translation

from accounts.identity.visitors import Visitor
from accounts.ratings import fair_play
from games import players
from games.engine import Side
from games.engine.messages import Message
from games.models import Match, Status
from games.models.match import SIDES
from games.play import policy, timing

_encode = json.JSONEncoder(separators=(",", ":"), check_circular=False, default=Message.as_json).encode


class Event(NamedTuple):
    """Something that just happened, and that the new state alone would not show."""

    name: str
    # If a request for a takeback lapsed, how many turns it would have undone.
    takeback_turns: int | None = None


class Snapshot(TypedDict):
    """Plain values, so that it can cross a channel layer. Only `addressed_to` may reach a client."""

    match_id: str
    version: int
    presence_serial: int
    awaits_ai: bool
    shared: str  # What everyone is sent, encoded once.
    unworded: str  # The same, for the fields that hold messages.
    owners: dict[str, str]
    actions: dict[str, list[str]]
    turn: str
    code: str | None
    conditionals: str


def take(match: Match, event: Event | None = None) -> Snapshot:
    state, outcome, moves = match.state, match.outcome, match.move_list
    timer, now = timing.of(match), timezone.now()
    clock, is_playing = timer.clock, match.status == Status.PLAYING
    # A running clock shows its own deadline.
    move_limit = timer.deadline() if is_playing and not match.clock_since else None
    refused, _, offer = match.declined_offer.partition(":")
    takeback_turns = match.turns_since_move_of(Side(match.takeback_offer)) if match.takeback_offer else None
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
        "challenge": match.challenged
        and {"opponent": match.challenged.username, "declined": match.declined}
        | players.bot_field(match.challenged),
        "start_fen": match.start_fen,
        "start_quiet": match.start_quiet,
        "fen": match.fen,
        "ply": len(moves),
        "opening_turns": match.opening_turns,
        "turn": state.turn,
        "moves": moves,
        **(state.choices() if is_playing else {"legal": [], "forbidden": {}}),
        "quiet": state.quiet,
        "quiet_limit": state.quiet_limit,
        "countdown": state.countdown and state.countdown._asdict(),
        "draw_offer": match.draw_offer or None,
        "takeback_offer": match.takeback_offer or None,
        "declined_offer": {"side": refused, "type": offer} if refused else None,
        "takeback_turns": takeback_turns or (event and event.takeback_turns),
        "time_control": match.time_control or None,
        "clock": clock and {side: clock.remaining(side, now) for side in SIDES},
        "clock_running": clock and clock.running,
        "lag": {"red": match.red_lag, "black": match.black_lag},
        "holidays": {side: milliseconds_until(end, now) for side, end in timer.holidays().items()},
        "phrases": [_phrase(said) for said in match.phrases.split()],
        "expires_in": move_limit and milliseconds_until(move_limit.at, now),
        "time_limit": move_limit and move_limit.limit,
        "missed_limit": match.missed_limit or None,
        "presence": describe_presence(match, now),
        "outcome": outcome and {"winner": outcome.winner, "reason": outcome.reason},
        "correction": match.correction or None,
        "series": _score(match.number_in_series, match.points),
        "pair": _score(match.number_in_pair, match.pair_points) if match.number_in_pair else None,
        "rematch_offer": match.rematch_offer or None,
        "play_on_offer": match.play_on_offer or None,
        "rematch": match.rematch_id,
        "continues": match.continues_id,
        "event": event and event.name,
    }
    unworded = {
        "players": {side: players.describe(match, side) for side in SIDES},
        "opening": match.opening_name,
    }
    return Snapshot(
        match_id=match.id,
        version=match.version,
        presence_serial=presence_serial(match),
        awaits_ai=match.awaits_ai,
        shared=_encode(shared),
        unworded=_encode(unworded),
        owners={str(side): match.seat[side].owner.key for side in SIDES},
        actions={str(side): list(map(str, policy.actions(match, side))) for side in SIDES},
        turn=str(state.turn),
        code=match.invitation.code if match.status == Status.WAITING else None,
        conditionals=match.conditionals,
    )


def addressed_to(visitor: Visitor, snapshot: Snapshot, language: str) -> str:
    """The state message for one visitor."""
    key = visitor.key
    if sides := tuple(side for side, owner in snapshot["owners"].items() if owner and owner == key):
        actions = snapshot["actions"][snapshot["turn"] if len(sides) == 2 else sides[0]]
        lines = "" if snapshot["turn"] in sides else snapshot["conditionals"]
        personal = _personal_fields(sides, tuple(actions), snapshot["code"], lines)
    else:
        personal = _personal_fields((), (), None, "")
    # Three JSON objects become one.
    return f"{snapshot['shared'][:-1]},{_worded(snapshot['unworded'], language)[1:-1]},{personal[1:]}"


def state_for(visitor: Visitor, match: Match) -> Any:
    """The same message as plain values, for a page to start from."""
    return json.loads(addressed_to(visitor, take(match), translation.get_language()))


@lru_cache(64)
def _personal_fields(sides: tuple[str, ...], actions: tuple[str, ...], code: str | None, lines: str) -> str:
    return _encode({"you": sides, "actions": actions, "code": code, "conditionals": lines.splitlines()})


@lru_cache(4096)
def _worded(fields: str, language: str) -> str:
    """They seldom change with a move. None of them names a side, so the reader's colours do not matter."""
    with translation.override(language):
        return _encode(json.loads(fields, object_hook=_word))


def _word(fields: dict[str, Any]) -> object:
    if reason := fields.get("unrated_because"):
        fields["unrated_because"] = fair_play.explain(reason)
    return str(Message.from_json(fields)) if "code" in fields else fields


def describe_presence(match: Match, now: datetime) -> dict[str, Any] | None:
    if not match.is_online:
        return None
    claim = timing.of(match).claim()
    return {
        "serial": presence_serial(match),
        **{side: match.seat[side].present for side in SIDES},
        "claim_in": claim and milliseconds_until(claim.at, now),
        "claim_limit": claim and claim.limit,
    }


def presence_serial(match: Match) -> int:
    """It orders news of presence, as the version orders states."""
    return sum(seat.presence_changes for seat in match.seat.values())


def _phrase(said: str) -> dict[str, str]:
    side, _, phrase = said.partition(":")
    return {"side": side, "phrase": phrase}


def _score(game: int, points: Callable[[Side], float]) -> dict[str, float]:
    return {"game": game, "red": points(Side.RED), "black": points(Side.BLACK)}


def milliseconds_until(moment: datetime, now: datetime) -> int:
    return max(0, round(1000 * (moment - now).total_seconds()))
