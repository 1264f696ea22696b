"""Who is connected right now. Each row expires with a heartbeat, so a crash needs no clean-up."""

from django.conf import settings
from django.db import models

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


class Online(models.Model):
    """An account that has a page of the site open on this server."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    server = models.CharField(max_length=16)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["server", "user"], name="online_once_a_server")]

    def __str__(self) -> str:
        return f"{self.user_id} on {self.server}"


class VisitorChange(models.Model):
    """When something last changed that a visitor's open pages show."""

    owner_key = models.CharField(primary_key=True, max_length=48)
    at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return f"change at {self.at}"
