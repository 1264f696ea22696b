"""Which accounts have a page open, and what their followers are shown of it."""

from collections.abc import Set
from dataclasses import dataclass

from django.utils import timezone

from accounts.blocking import blocks
from accounts.identity.visitors import Visitor
from accounts.models import Follow, User
from games.models import Heartbeat, Kind, Match, Online, Seat, Status
from games.news import changes
from games.play import policy, visibility
from games.upkeep import heartbeat

# So that a crowd after a restart is stored in steps, between which moves get through.
_BATCH = 500


@dataclass(frozen=True)
class Followed:
    player: User
    is_online: bool
    is_playing: bool
    # Their game, if anyone may watch it.
    game: Match | None


def store(user_ids: Set[int]) -> None:
    """Makes this server's rows those of these accounts, and drops the rows of servers that have died."""
    here = Online.objects.filter(server=heartbeat.this_server.name)
    stored = set(here.values_list("user_id", flat=True))
    came, left = list(user_ids - stored)[:_BATCH], list(stored - user_ids)[:_BATCH]
    alive = Heartbeat.objects.filter(at__gt=timezone.now() - heartbeat.PRESUMED_DEAD).values("server")
    elsewhere = Online.objects.exclude(server=heartbeat.this_server.name)
    stranded = dict(elsewhere.exclude(server__in=alive).values_list("pk", "user_id")[:_BATCH])
    if not (came or left or stranded):
        return
    # An account may have been deleted since its page was opened.
    existing = User.objects.filter(pk__in=came).values_list("pk", flat=True)
    Online.objects.bulk_create([Online(user_id=pk, server=heartbeat.this_server.name) for pk in existing])
    (here.filter(user__in=left) | Online.objects.filter(pk__in=stranded)).delete()
    followers = Follow.objects.filter(
        followed__in=[*existing, *left, *stranded.values()], followed__hides_presence=False
    )
    changes.note(
        map(Visitor, followers.filter(user__in=Online.objects.values("user")).values_list("user", flat=True))
    )


def followed_by(user: User) -> list[Followed]:
    """Those who can be challenged now come first. Someone who has blocked the follower always seems away."""
    players = [follow.followed for follow in user.follows.select_related("followed")]
    apart = blocks.blockers_of(Visitor(user.pk))
    shown = [
        one.pk for one in players if one.is_active and not one.hides_presence and Visitor(one.pk) not in apart
    ]
    online = set(Online.objects.filter(user__in=shown).values_list("user_id", flat=True))
    seats = Seat.objects.filter(user__in=shown, unfinished=True, present=True).select_related("match")
    playing = {
        seat.user_id: seat.match for seat in seats.filter(match__kind=Kind.LIVE, match__status=Status.PLAYING)
    }
    listed = visibility.listed_among([match.id for match in playing.values() if policy.is_public(match)])
    games = {user_id: match for user_id, match in playing.items() if match.id in listed}
    found = [Followed(one, one.pk in online, one.pk in playing, games.get(one.pk)) for one in players]
    return sorted(
        found, key=lambda one: (not (one.is_online or one.is_playing), one.is_playing, one.player.folded_name)
    )
