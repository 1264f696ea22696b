"""Finding an opponent. A waiting page asks again every second, and is only paired while it does."""

import secrets
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import Count, F, Q, QuerySet
from django.db.models.functions import Abs
from django.utils import timezone

from accounts.blocking import blocks
from accounts.glicko import Glicko
from accounts.identity.visitors import Visitor
from accounts.models import Rating
from games.engine import Side
from games.lobby.refusals import SeekRefusal
from games.models import Kind, Match, Seeker, Source, Status
from games.play import open_games, setup
from games.upkeep import heartbeat

STILL_THERE = timedelta(seconds=3)
# Those who come together wait this long, so that there is a nearest rating to choose.
GATHERING = timedelta(seconds=0.9)
# A guest takes up a rated seek only after this long, by when another account would have been paired with it.
RATED_SEEK_RESERVED = timedelta(seconds=3)
GAME_IS_FRESH = timedelta(minutes=2)
_SEEKS_SHOWN = 5


@dataclass(frozen=True)
class Progress:
    """Either the game that was found, or who else is looking."""

    match_id: str | None = None
    looking: int = 0
    other_seeks: tuple[dict[str, Any], ...] = ()


@transaction.atomic
def begin(visitor: Visitor, options: setup.Options, socket: str) -> Progress:
    """Takes over from the visitor's other page, if there is one."""
    if not visitor.key:
        raise SeekRefusal.NO_COOKIE.error()
    heartbeat.lock_site()
    now = timezone.now()
    rating = (
        visitor.user_id and Rating.objects.filter(user_id=visitor.user_id, ruleset=options.ruleset).first()
    )
    seeker = Seeker(
        owner_key=visitor.key,
        user_id=visitor.user_id,
        guest=visitor.guest,
        socket=socket,
        ruleset=options.ruleset,
        time_control=options.time_control,
        rated=options.rated and visitor.user_id is not None,
        rating=round((rating or Glicko()).rating),
        since=now,
        seen_at=now,
    )
    if match := _game_that_waits_for(seeker):
        return Progress(match.id)
    open_games.require_room(visitor, Kind.online(seeker.time_control), rated=seeker.rated)
    seeker.save()
    return _report(seeker)


@transaction.atomic
def poll(visitor: Visitor, options: setup.Options, socket: str) -> Progress:
    heartbeat.lock_site()
    seeker = Seeker.objects.filter(owner_key=visitor.key).first()
    if seeker and seeker.match_id:
        return Progress(seeker.match_id)
    if seeker is None or seeker.socket != socket:
        raise SeekRefusal.REPLACED.error()
    seeker.seen_at = timezone.now()
    seeker.save(update_fields=["seen_at"])
    rival = _best_rival(seeker, options)
    if rival is None or seeker.seen_at - seeker.since < GATHERING:
        return _report(seeker)
    side = secrets.choice(list(Side))
    seats = {side: setup.seat_for(visitor), side.opponent: setup.seat_for(rival.owner)}
    match = Match(source=Source.PAIRING, status=Status.PLAYING, guest_made_casual=rival.rated != seeker.rated)
    try:
        with transaction.atomic():
            setup.create(match, options, seats)
            open_games.admit(match, visitor, opponent_too=True)
    except open_games.OpponentHasNoRoomError:
        # They have started another game since they began to look. Their own next poll tells them.
        Seeker.objects.filter(pk=rival.pk).update(seen_at=seeker.seen_at - STILL_THERE)
        return _report(seeker)
    Seeker.objects.filter(pk__in=[seeker.pk, rival.pk]).update(match=match)
    return Progress(match.id)


@transaction.atomic
def stop(visitor: Visitor, socket: str) -> None:
    heartbeat.lock_site()
    Seeker.objects.filter(owner_key=visitor.key, socket=socket, match=None).delete()


def _game_that_waits_for(seeker: Seeker) -> Match | None:
    """A game just found for the same seek, if it can go on. Its page may have missed the news."""
    fresh = {"match__status": Status.PLAYING, "match__updated_at__gt": timezone.now() - GAME_IS_FRESH}
    earlier = Seeker.objects.filter(pk=seeker.pk, **_seek_of(seeker), **fresh).first()
    if earlier is None or earlier.match is None:
        return None
    match = earlier.match
    for side in match.sides_of(seeker.owner):
        own, other = match.seat[side], match.seat[side.opponent]
        neither_has_come = not (own.present or own.left_at or other.left_at)
        if other.present or neither_has_come:
            return match
    return None


def _best_rival(seeker: Seeker, options: setup.Options) -> Seeker | None:
    """A guest who asks for a rated game takes up an account's rated seek, or else a casual one."""
    rivals = _others_waiting(seeker).filter(ruleset=seeker.ruleset, time_control=seeker.time_control)
    suitable = Q(rated=seeker.rated)
    if options.rated:
        suitable |= Q(rated=True, since__lte=seeker.seen_at - RATED_SEEK_RESERVED)
    rivals = rivals.filter(suitable)
    return rivals.order_by("-rated", Abs(F("rating") - seeker.rating), "since").first()


def _others_waiting(seeker: Seeker) -> QuerySet[Seeker]:
    """One who is blocked is not even counted, or the wait would tell them."""
    waiting = Seeker.objects.filter(match=None, seen_at__gt=timezone.now() - STILL_THERE)
    return waiting.exclude(pk__in=[one.key for one in {seeker.owner, *blocks.kept_apart_from(seeker.owner)}])


def _seek_of(seeker: Seeker) -> dict[str, Any]:
    return {"ruleset": seeker.ruleset, "time_control": seeker.time_control, "rated": seeker.rated}


def _report(seeker: Seeker) -> Progress:
    others = _others_waiting(seeker)
    seeks = others.exclude(**_seek_of(seeker)).values(*_seek_of(seeker)).annotate(looking=Count("pk"))
    shown = seeks.order_by("-looking")[:_SEEKS_SHOWN]
    with_kinds = tuple(seek | {"kind": Kind.online(seek["time_control"])} for seek in shown)
    return Progress(looking=others.count(), other_seeks=with_kinds)
