from django.db import models
from django.utils.translation import gettext_lazy as _

from accounts.models.user import User


class News(models.TextChoices):
    CHALLENGE = "challenge", _("Someone challenges me")
    TURN = "turn", _("It is my turn in a slow game")
    DEADLINE = "deadline", _("I have 12 hours left for a move")
    RESULT = "result", _("A game ends while I am away")
    OFFER = "offer", _("My opponent in a slow game makes an offer, or declines mine")
    ROUND = "round", _("A league that I organise waits for me to start a round")

    @property
    def switch(self) -> str:
        """The field of `User` that says whether this kind is mailed."""
        return f"mail_{self.value}"


class Notification(models.Model):
    """A row of the outbox. It is deleted once it has been sent, seen, or overtaken by other news."""

    user = models.ForeignKey(User, models.CASCADE, related_name="notifications")
    kind = models.CharField(max_length=12, choices=News)
    subject_id = models.CharField(max_length=12, help_text="The id of the game, or of the tournament.")
    made_for = models.DateTimeField(help_text="When it happened, or for a reminder, when it falls due.")
    send_at = models.DateTimeField(db_index=True)
    failures = models.PositiveSmallIntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["subject_id", "user", "kind"], name="one_notification")
        ]

    def __str__(self) -> str:
        return f"{self.kind} in {self.subject_id}"


class Mailbox(models.Model):
    """A server takes the right to mail a player by moving `next_mail_at` forward."""

    user = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="+")
    next_mail_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"mailbox of {self.user_id}"
