"""Who is connected right now. Each row expires with a heartbeat, so a crash needs no clean-up."""

from django.conf import settings
from django.db import models

from accounts.identity.visitors import Visitor
from games.models.match import Match
from games.models.seat import Seat


class Heartbeat(models.Model):
    """When a server last reached the database. The row named `SITE` stands for any of them."""

    SITE = "site"

    server = models.CharField(primary_key=True, max_length=16)
    at = models.DateTimeField()
    stalls = models.JSONField(default=list, help_text="When it was lately too busy to take a move.")

    def __str__(self) -> str:
        return self.server


class Attendance(models.Model):
    """A player's open socket in an online game."""

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="+")
    server = models.CharField(max_length=16, db_index=True)
    socket = models.CharField(max_length=16, unique=True)

    def __str__(self) -> str:
        return f"{self.socket} on {self.server}"


class Seeker(models.Model):
    """A visitor who is looking for an opponent, or who has just been given one."""

    owner_key = models.CharField(primary_key=True, max_length=48)
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, blank=True, related_name="+"
    )
    guest = models.CharField(max_length=32, blank=True)
    socket = models.CharField(max_length=16)
    ruleset = models.CharField(max_length=16)
    time_control = models.CharField(max_length=12, blank=True)
    rated = models.BooleanField()
    rating = models.IntegerField()
    since = models.DateTimeField()
    seen_at = models.DateTimeField(db_index=True)
    match = models.ForeignKey(Match, models.CASCADE, null=True, blank=True, related_name="+")

    def __str__(self) -> str:
        return f"seeker since {self.since}"

    @property
    def owner(self) -> Visitor:
        return Visitor(self.user_id, self.guest)
