from django.db import models
from django.db.models.functions import Coalesce
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models.users import User

# A guest's row has no user, and in a unique constraint nulls would all differ.
_USER = Coalesce("user", 0, output_field=models.BigIntegerField())


class News(models.TextChoices):
    CHALLENGE = "challenge", _("Someone challenges me")
    TURN = "turn", _("It is my move in a slow game")
    DEADLINE = "deadline", _("I have 12 hours left for a move")
    RESULT = "result", _("A game ends while I am away")
    OFFER = "offer", _("My opponent in a slow game makes an offer, or declines mine")
    ROUND = "round", _("A league that I organise waits for me to start a round")
    START = "start", _("A game of mine has started")

    @property
    def switch(self) -> str:
        """The field of `User` that says whether this kind is mailed."""
        return f"mail_{self.value}"


# Mail would come too late for the other.
MAILED_NEWS = [kind for kind in News if kind is not News.START]


class Notification(models.Model):
    """A row of the outbox. It is deleted once it has been sent, seen, or overtaken by other news."""

    user = models.ForeignKey(User, models.CASCADE, null=True, blank=True, related_name="notifications")
    guest = models.CharField(max_length=32, blank=True, db_index=True)
    transport = models.CharField(max_length=8, default="mail")
    kind = models.CharField(max_length=12, choices=News)
    subject_id = models.CharField(max_length=12, help_text="The id of the game, or of the tournament.")
    made_for = models.DateTimeField(help_text="When it happened, or for a reminder, when it falls due.")
    send_at = models.DateTimeField(db_index=True)
    failures = models.PositiveSmallIntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                "subject_id", _USER, "guest", "kind", "transport", name="one_notification_a_transport"
            )
        ]

    def __str__(self) -> str:
        return f"{self.kind} in {self.subject_id}"


class Lease(models.Model):
    """A server takes the right to send to a visitor, by one transport, by moving `until` forward."""

    recipient = models.CharField(primary_key=True, max_length=64)
    until = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return f"lease until {self.until}"


class PushSubscription(models.Model):
    """A browser that has asked for a visitor's news."""

    user = models.ForeignKey(User, models.CASCADE, null=True, blank=True, related_name="push_subscriptions")
    guest = models.CharField(max_length=32, blank=True, db_index=True)
    endpoint = models.CharField(max_length=1000, unique=True)
    p256dh = models.CharField(max_length=100)
    auth = models.CharField(max_length=32)
    language = models.CharField(max_length=16, help_text="For a guest, who has no account to hold one.")
    created_at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return f"subscription {self.pk}"


class PushKey(models.Model):
    """The one key that signs the site's pushes. It is here so that every server and every backup has it."""

    pem = models.TextField()

    def __str__(self) -> str:
        return "push key"
