"""The games that anyone may watch: those between strangers, and those of listed tournaments."""

from django.db.models import Exists, OuterRef, Prefetch, Q

from accounts.blocking import blocks
from accounts.identity.visitors import Visitor, any_of
from games.models import Match, Seat
from games.models.match import PUBLIC_SOURCES
from games.play import visibility

MOST_SHOWN = 24


def shown_to(visitor: Visitor) -> list[Match]:
    """Live games first, and the newest first. A player who hides their presence hides their game."""
    blockers = blocks.blockers_of(visitor) if visitor.key else set()
    hiding = Q(user__hides_presence=True) | any_of(blockers)
    games = Match.objects.filter(finished_at=None, source__in=PUBLIC_SOURCES).order_by("kind", "-created_at")
    games = visibility.listed(games, "id").exclude(Exists(Seat.objects.filter(hiding, match=OuterRef("pk"))))
    return list(games.prefetch_related(Prefetch("seats", Seat.objects.select_related("user")))[:MOST_SHOWN])
