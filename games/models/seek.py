from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Self

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from accounts.identity.visitors import Visitor
from games.models.match import Kind, Match, new_match_id
from games.models.seat import OwnedQuerySet

# After the last answer on the search's own socket, its owner is paired without being asked.
READY_FOR = timedelta(seconds=3)
# After a page of theirs was last open: how long a live seek is offered, and how long it is kept.
OFFERED_FOR = timedelta(seconds=6)
KEPT_FOR = timedelta(minutes=2)
SLOW_SEEK_LIFE = timedelta(days=7)


def search_query(ruleset: str, clocks: Sequence[str], *, rated: bool) -> dict[str, Sequence[str]]:
    """The terms as the search's page and its socket read them."""
    return {"ruleset": ruleset, "clock": clocks, "rated": "on" if rated else ""}


class SeekEnd(models.TextChoices):
    UNANSWERED = "unanswered"
    NO_ROOM = "no_room"


class SeekQuerySet(OwnedQuerySet["Seek"]):
    def current(self) -> Self:
        now = timezone.now()
        is_slow = models.Q(kind=Kind.SLOW, in_background=True)
        return self.filter(
            (is_slow & models.Q(since__gt=now - SLOW_SEEK_LIFE))
            | (~is_slow & models.Q(seen_at__gt=now - KEPT_FOR))
        )

    def searching(self) -> Self:
        return self.current().filter(match=None, ended="")

    def there(self) -> Self:
        """Those whose owner has a page open, or needs none."""
        now = timezone.now()
        is_kept_up = models.Q(kind=Kind.SLOW) | models.Q(seen_at__gt=now - OFFERED_FOR)
        is_ready = models.Q(ready_at__gt=now - READY_FOR)
        return self.searching().filter(is_ready | (is_kept_up & models.Q(in_background=True)))

    def open(self) -> Self:
        """Those whose game someone else can have."""
        return self.there().filter(rival=None)

    def like(self, seek: "Seek") -> Self:
        """With its ruleset and one of its clocks. SQLite cannot search a list, so this reads its text."""
        clocks = (models.Q(clocks__icontains=f'"{clock}"') for clock in seek.clocks)
        return self.filter(models.Q(*clocks, _connector=models.Q.OR), ruleset=seek.ruleset)


class Seek(models.Model):
    """A visitor's search for an opponent. They can have a live one and a slow one."""

    id = models.CharField(primary_key=True, max_length=12, default=new_match_id)
    owner_key = models.CharField(max_length=48)
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, blank=True, related_name="+"
    )
    guest = models.CharField(max_length=32, blank=True, db_index=True)
    kind = models.CharField(max_length=8, choices=Kind)
    ruleset = models.CharField(max_length=16)
    clocks = models.JSONField(help_text="The time controls that will do. An empty one is no clock.")
    wants_rated = models.BooleanField(
        help_text="A guest may, and then takes up a rated seek as a casual game."
    )
    rating = models.IntegerField()

    in_background = models.BooleanField(help_text="It outlasts its socket.")
    socket = models.CharField(max_length=16, blank=True)
    since = models.DateTimeField()
    seen_at = models.DateTimeField(help_text="When its owner last had a page open.")
    ready_at = models.DateTimeField(null=True, blank=True, help_text="When its socket last answered.")

    # While two seeks wait for an owner to answer.
    rival = models.ForeignKey("self", models.SET_NULL, null=True, blank=True, related_name="+")
    agreed_clock = models.CharField(max_length=12, blank=True)
    answer_by = models.DateTimeField(null=True, blank=True)
    has_accepted = models.BooleanField(default=False)

    match = models.ForeignKey(Match, models.CASCADE, null=True, blank=True, related_name="+")
    ended = models.CharField(max_length=12, choices=SeekEnd, blank=True)

    objects = SeekQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["owner_key", "kind"], name="one_seek_a_kind")]

    def __str__(self) -> str:
        return f"seek since {self.since}"

    def get_absolute_url(self) -> str:
        return reverse("find", query=search_query(self.ruleset, self.clocks, rated=self.wants_rated))

    @property
    def owner(self) -> Visitor:
        return Visitor(self.user_id, self.guest)

    @property
    def rated(self) -> bool:
        return self.wants_rated and self.user_id is not None

    @property
    def expires_at(self) -> datetime:
        return self.since + SLOW_SEEK_LIFE

    def is_ready(self, now: datetime) -> bool:
        """Whether a game can start without asking its owner."""
        if self.kind == Kind.SLOW and self.in_background:
            return True
        return self.ready_at is not None and now - self.ready_at < READY_FOR
