"""Who is waiting for a game, and a visitor's own search, as pages show them."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

from django.db.models import Count, Q
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.blocking import blocks
from accounts.identity.visitors import Visitor
from games import wording
from games.models import Kind, Seek, SeekEnd
from games.play.snapshots import milliseconds_until

MOST_SHOWN = 12
_MOST_WISHES = 5


@dataclass(frozen=True)
class Row:
    """All that others may learn of a seek."""

    id: str
    kind: str
    # Empty for a guest, and None for an account that hides its presence.
    name: str | None
    rating: int
    ruleset: str
    clock: str
    rated: bool

    @classmethod
    def of(cls, seek: Seek, clock: str) -> "Row":
        name = (None if seek.user.hides_presence else seek.user.username) if seek.user else ""
        return cls(seek.id, seek.kind, name, seek.rating, seek.ruleset, clock, seek.rated)

    def worded(self, *, for_account: bool) -> dict[str, str]:
        """A game with a guest is casual."""
        who = _("Someone") if self.name is None else self.name or _("Guest")
        stakes = _("Rated") if self.rated and for_account else _("Casual")
        return {
            "id": self.id,
            "kind": self.kind,
            "who": f"{who} ({self.rating})" if self.rated and self.name else who,
            "terms": " · ".join([wording.clock(self.clock), stakes, wording.ruleset_title(self.ruleset)]),
        }


@dataclass(frozen=True)
class Listing:
    """The open seeks, read once for everyone. One tap takes a seek's first clock, so that one is shown."""

    rows: tuple[tuple[Visitor, Row], ...] = ()
    blocked: frozenset[tuple[Visitor, Visitor]] = frozenset()

    @classmethod
    def read(cls) -> "Listing":
        seeks = list(Seek.objects.open().select_related("user").order_by("kind", "since")[: 2 * MOST_SHOWN])
        blocked = blocks.involving(seek.owner for seek in seeks) if seeks else set()
        return cls(tuple((seek.owner, Row.of(seek, seek.clocks[0])) for seek in seeks), frozenset(blocked))

    def shown_to(self, visitor: Visitor) -> tuple[Row, ...]:
        """One for each player, live games first."""
        shown: dict[Visitor, Row] = {}
        for owner, row in self.rows:
            if (
                owner != visitor
                and (owner, visitor) not in self.blocked
                and (visitor, owner) not in self.blocked
            ):
                shown.setdefault(owner, row)
        return tuple(shown.values())[:MOST_SHOWN]


def list_for(visitor: Visitor) -> list[dict[str, str]]:
    """What a page begins with, until its socket takes over."""
    return [row.worded(for_account=visitor.user_id is not None) for row in Listing.read().shown_to(visitor)]


def own_search(visitor: Visitor) -> dict[str, Any] | None:
    """The live search that goes on behind the visitor's page."""
    own = Seek.objects.owned_by(visitor).current().filter(kind=Kind.LIVE, in_background=True, match=None)
    if not (seek := own.select_related("rival__user").first()):
        return None
    search: dict[str, Any] = {"url": seek.get_absolute_url(), "found": None, "ended": None}
    if seek.ended == SeekEnd.UNANSWERED:
        search["ended"] = _("An opponent was found, but you did not answer. Your search has stopped.")
    elif seek.ended:
        search["ended"] = _("You have too many games open, so your search has stopped.")
    elif seek.rival and seek.answer_by:
        search["found"] = {
            **Row.of(seek.rival, seek.agreed_clock).worded(for_account=seek.rated),
            "has_accepted": seek.has_accepted,
            "answer_in": milliseconds_until(seek.answer_by, timezone.now()),
        }
    return search


def report(own: Seek) -> dict[str, Any]:
    """For a `looking` message. One who is blocked is not even counted, or the wait would tell them."""
    hidden = [one.key for one in (own.owner, *blocks.kept_apart_from(own.owner))]
    others = Seek.objects.open().exclude(owner_key__in=hidden)
    is_rated = Q(wants_rated=True, user__isnull=False)
    alike = others.values("ruleset", "clocks", "kind", is_rated=is_rated).annotate(looking=Count("pk"))
    wishes: Counter[tuple[str, str, str, bool]] = Counter()
    for group in alike.order_by("-looking")[:MOST_SHOWN]:
        for clock in group["clocks"]:
            if not (
                clock in own.clocks and (group["ruleset"], group["is_rated"]) == (own.ruleset, own.rated)
            ):
                wishes[group["ruleset"], clock, group["kind"], group["is_rated"]] += group["looking"]
    names = ("ruleset", "time_control", "kind", "rated", "looking")
    commonest = [(*wish, count) for wish, count in wishes.most_common(_MOST_WISHES)]
    return {
        "others": others.values("owner_key").distinct().count(),
        "wishes": [dict(zip(names, wish, strict=True)) for wish in commonest],
    }
