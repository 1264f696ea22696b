from django.contrib.auth.models import AbstractUser
from django.db import models
from django.db.models.functions import Lower
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext_lazy as _


class ChallengesFrom(models.TextChoices):
    ANYONE = "anyone", _("Anyone")
    ACCOUNTS = "accounts", _("Only players with an account")
    NOBODY = "nobody", _("Nobody")


class User(AbstractUser):
    # A player is known by a username alone.
    first_name = None  # type: ignore[assignment]
    last_name = None  # type: ignore[assignment]
    on_ladder = models.BooleanField(
        default=True, help_text="Untick to take this account off the leaderboard."
    )
    challenges_from = models.CharField(max_length=8, choices=ChallengesFrom, default=ChallengesFrom.ANYONE)
    prefers_white = models.BooleanField(default=False, help_text="The sides are shown as Red and White.")
    language = models.CharField(max_length=16, default="en", help_text="Of the last page read, for mail.")
    plays_rated = models.BooleanField(default=False, help_text="The set-up panel has Rated ticked.")
    # One for each kind of `News`.
    mail_challenge = models.BooleanField(default=True)
    mail_turn = models.BooleanField(default=True)
    mail_deadline = models.BooleanField(default=True)
    mail_result = models.BooleanField(default=True)
    mail_offer = models.BooleanField(default=True)
    mail_round = models.BooleanField(default=True)

    class Meta:
        constraints = [models.UniqueConstraint(Lower("username"), name="username_unique_in_any_case")]

    def get_absolute_url(self) -> str:
        return reverse("profile", args=[self.username])

    @classmethod
    def named(cls, username: str) -> models.QuerySet["User"]:
        """Ignores case, as the index that keeps names unique does."""
        users: models.QuerySet[User] = cls.objects.alias(lower=Lower("username")).filter(
            lower=username.lower()
        )
        # PostgreSQL would raise an error at a null character.
        return users if username.isprintable() else users.none()

    @property
    def takes_challenges(self) -> bool:
        return self.is_active and self.challenges_from != ChallengesFrom.NOBODY

    def get_full_name(self) -> str:
        return self.username

    def get_short_name(self) -> str:
        return self.username


class AccountRequest(HttpRequest):
    """What a view behind `login_required` is given."""

    user: User


class Block(models.Model):
    """`user` takes no challenges from `blocked`."""

    user = models.ForeignKey(User, models.CASCADE, related_name="blocks", db_index=False)
    blocked = models.ForeignKey(User, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "blocked"], name="one_block_a_pair")]

    def __str__(self) -> str:
        return f"{self.user_id} blocks {self.blocked_id}"
