"""Agreeing on the players' next game, and starting it. Rematch and Play on differ only in that game."""

from collections.abc import Callable
from dataclasses import dataclass

from django.db import transaction

from games import snapshots
from games.engine import Side
from games.errors import RefusedError
from games.models import Match, Mode
from games.services.guards import count_offer
from games.services.store import commit
from games.snapshots import Snapshot


@dataclass(frozen=True)
class Offer:
    field: str
    noun: str
    declined_event: str
    none_made: str


REMATCH = Offer("rematch_offer", "rematch", "rematch_declined", "No rematch has been offered.")
PLAY_ON = Offer("play_on_offer", "continuation", "play_on_declined", "Nobody has asked to play on.")


def offer(match: Match, side: Side, kind: Offer, create: Callable[[Match], Match]) -> Snapshot:
    """Online, the game starts once both have asked. A player's new offer withdraws their other one."""
    offered_by = getattr(match, kind.field)
    if match.rematch_id or offered_by == side:
        return snapshots.take(match)
    if match.mode == Mode.SCREEN or offered_by:
        return start(match, create)
    count_offer(match, side, kind.noun)
    for other in (REMATCH, PLAY_ON):
        if getattr(match, other.field) == side:
            setattr(match, other.field, "")
    setattr(match, kind.field, side)
    commit(match)
    return snapshots.take(match)


def decline(match: Match, side: Side, kind: Offer) -> Snapshot:
    """Turn down the opponent's offer, or withdraw one's own."""
    offered_by = getattr(match, kind.field)
    if not offered_by:
        raise RefusedError("no_offer", kind.none_made)
    setattr(match, kind.field, "")
    commit(match)
    return snapshots.take(match, None if offered_by == side else kind.declined_event)


def start(match: Match, create: Callable[[Match], Match]) -> Snapshot:
    with transaction.atomic():
        match.rematch = create(match)
        match.rematch_offer = match.play_on_offer = ""
        commit(match)
    return snapshots.take(match)
