"""Finding an opponent. A waiting page asks again every second, and is only paired while it does."""

import secrets
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import Count, F, QuerySet
from django.db.models.functions import Abs
from django.utils import timezone

from accounts.glicko import Glicko
from accounts.models import Rating
from accounts.visitors import Visitor
from games.engine import Side
from games.errors import RefusedError
from games.models import Match, Mode, Seeker, Status
from games.services import pulse, setup

STILL_THERE = timedelta(seconds=3)
# Those who come together wait this long, so that there is a nearest rating to choose.
GATHERING = timedelta(seconds=0.9)
GAME_IS_FRESH = timedelta(minutes=2)
_WISHES_SHOWN = 5


@dataclass(frozen=True)
class Search:
    match_id: str | None = None
    looking: int = 0
    other_wishes: tuple[dict[str, Any], ...] = ()


@transaction.atomic
def begin(visitor: Visitor, options: setup.Options, socket: str) -> Search:
    """Takes over from the visitor's other page, if there is one."""
    if not visitor.key:
        raise RefusedError("no_cookie", "Finding an opponent needs cookies. Allow them, and reload the page.")
    pulse.lock_site()
    now = timezone.now()
    fresh = {"match__status": Status.PLAYING, "match__updated_at__gt": now - GAME_IS_FRESH}
    if earlier := Seeker.objects.filter(owner_key=visitor.key, **fresh).first():
        return Search(earlier.match_id)
    setup.require_room(visitor)
    rating = (
        visitor.user_id and Rating.objects.filter(user_id=visitor.user_id, ruleset=options.ruleset).first()
    )
    seeker = Seeker(
        owner_key=visitor.key,
        user_id=visitor.user_id,
        guest=visitor.guest,
        socket=socket,
        ruleset=options.ruleset,
        time_control=str(options.time_control or ""),
        rated=options.rated and visitor.user_id is not None,
        rating=round((rating or Glicko()).rating),
        since=now,
        seen_at=now,
    )
    seeker.save()
    return _report(seeker)


@transaction.atomic
def go_on(visitor: Visitor, options: setup.Options, socket: str) -> Search:
    pulse.lock_site()
    seeker = Seeker.objects.filter(owner_key=visitor.key).first()
    if seeker and seeker.match_id:
        return Search(seeker.match_id)
    if seeker is None or seeker.socket != socket:
        raise RefusedError("replaced", "You are now looking in another tab, so this one has stopped.")
    seeker.seen_at = timezone.now()
    seeker.save(update_fields=["seen_at"])
    rivals = _waiting().filter(**_wish_of(seeker)).exclude(pk=seeker.pk)
    rival = rivals.order_by(Abs(F("rating") - seeker.rating), "since").first()
    if rival is None or seeker.seen_at - seeker.since < GATHERING:
        return _report(seeker)
    side = secrets.choice(list(Side))
    seats = {side: setup.seat_for(visitor), side.opponent: setup.seat_for(rival.owner)}
    match = setup.create(Match(mode=Mode.FRIEND, status=Status.PLAYING, paired=True), options, seats)
    Seeker.objects.filter(pk__in=[seeker.pk, rival.pk]).update(match=match)
    return Search(match.id)


@transaction.atomic
def stop(visitor: Visitor, socket: str) -> None:
    pulse.lock_site()
    Seeker.objects.filter(owner_key=visitor.key, socket=socket, match=None).delete()


def _waiting() -> QuerySet[Seeker]:
    return Seeker.objects.filter(match=None, seen_at__gt=timezone.now() - STILL_THERE)


def _wish_of(seeker: Seeker) -> dict[str, Any]:
    return {"ruleset": seeker.ruleset, "time_control": seeker.time_control, "rated": seeker.rated}


def _report(seeker: Seeker) -> Search:
    others = _waiting().exclude(pk=seeker.pk)
    wishes = others.exclude(**_wish_of(seeker)).values(*_wish_of(seeker)).annotate(looking=Count("pk"))
    return Search(looking=others.count(), other_wishes=tuple(wishes.order_by("-looking")[:_WISHES_SHOWN]))
