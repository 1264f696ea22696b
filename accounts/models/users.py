from typing import Any

from django.contrib.auth.models import AbstractUser
from django.core.validators import RegexValidator
from django.db import models
from django.http import HttpRequest
from django.urls import reverse
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext_lazy as _

from accounts import lookalikes
from accounts.fields import TIE, FoldedUsername, UsernameSkeleton, starts_with


class ChallengesFrom(models.TextChoices):
    ANYONE = "anyone", _("Anyone")
    ACCOUNTS = "accounts", _("Only players with an account")
    NOBODY = "nobody", _("Nobody")


def labelled(name: str, *, is_bot: bool) -> str:
    return f"BOT {name}" if is_bot else name


class User(AbstractUser):
    # `identity.usernames` has the rules for a new name. Django's own would refuse the vowel signs of Hindi.
    username = models.CharField(
        _("username"),
        max_length=150,
        unique=True,
        validators=[
            RegexValidator(r"^(?:[\w.@+-]|[^\x00-\xff\s])+\Z", "Use letters, digits and @ . + - _ only.")
        ],
    )
    folded_name = FoldedUsername(editable=False)
    skeleton = UsernameSkeleton(editable=False)
    # A player is known by a username alone.
    first_name = None  # type: ignore[assignment]
    last_name = None  # type: ignore[assignment]
    on_ladder = models.BooleanField(
        default=True, help_text="Untick to take this account off the leaderboard."
    )
    is_bot = models.BooleanField(default=False, help_text="A program plays on it. This is never undone.")
    challenges_from = models.CharField(max_length=8, choices=ChallengesFrom, default=ChallengesFrom.ANYONE)
    hides_presence = models.BooleanField(default=False, help_text="Nobody is shown that they are online.")
    prefers_white = models.BooleanField(default=False, help_text="The sides are shown as Red and White.")
    language = models.CharField(max_length=16, default="en", help_text="For mail and pushes.")
    plays_rated = models.BooleanField(default=False, help_text="The set-up panel has Rated ticked.")
    session_epoch = models.PositiveIntegerField(default=0, help_text="Raising it ends all of their sessions.")
    was_renamed = models.BooleanField(default=False, help_text="Saves every page a query for former names.")
    may_choose_name = models.BooleanField(default=False, help_text="Staff have just renamed the account.")
    points_returned = models.IntegerField(default=0, help_text="By refunds, until the player has been told.")
    # One for each of `MAILED_NEWS`.
    mail_challenge = models.BooleanField(default=True)
    mail_turn = models.BooleanField(default=True)
    mail_deadline = models.BooleanField(default=True)
    mail_result = models.BooleanField(default=True)
    mail_offer = models.BooleanField(default=True)
    mail_round = models.BooleanField(default=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["folded_name"], name="one_account_a_name"),
            models.UniqueConstraint(fields=["skeleton"], name="one_account_a_skeleton"),
        ]
        indexes = [
            models.Index(fields=["date_joined"], name="user_joined"),
            models.Index(fields=["id"], name="bots", condition=models.Q(is_bot=True)),
        ]

    def __str__(self) -> str:
        """The name as it is shown. A bot's label comes first, where a narrow screen cannot cut it off."""
        return labelled(self.username, is_bot=self.is_bot)

    def save(self, **options: Any) -> None:
        if "username" in (fields := options.get("update_fields") or ()):
            options["update_fields"] = [*fields, "folded_name", "skeleton"]
        super().save(**options)

    def get_absolute_url(self) -> str:
        return reverse("profile", args=[self.username])

    def get_session_auth_hash(self) -> str:
        usual = super().get_session_auth_hash()
        return salted_hmac(str(self.session_epoch), usual).hexdigest() if self.session_epoch else usual

    @classmethod
    def signing_in_as(cls, username: str) -> "User | None":
        """A player whom staff have renamed may not know it yet."""
        if (user := cls.named(username).first()) or not _could_be_a_name(username):
            return user
        return cls.objects.filter(former_names__folded_name=lookalikes.folded(username)).first()

    @classmethod
    def named(cls, username: str) -> models.QuerySet["User"]:
        """In any case. Of two old accounts whose names differ only so, it is the one spelled exactly."""
        if not _could_be_a_name(username):
            return cls.objects.none()
        exact, folded = models.Q(username=username), models.Q(folded_name=lookalikes.folded(username))
        return cls.objects.filter(exact | (folded & ~models.Exists(cls.objects.filter(exact))))

    @classmethod
    def starting_with(cls, text: str) -> models.QuerySet["User"]:
        """In any case, in the order of the index that finds them."""
        if not _could_be_a_name(text):
            return cls.objects.none()
        return cls.objects.filter(starts_with("folded_name", lookalikes.folded(text))).order_by("folded_name")

    @classmethod
    def looking_like(cls, username: str) -> models.QuerySet["User"]:
        skeleton = lookalikes.skeleton(username)
        alike = models.Q(skeleton=skeleton) | starts_with("skeleton", skeleton + TIE)
        return cls.objects.filter(alike | models.Q(folded_name=lookalikes.folded(username)))

    @property
    def takes_challenges(self) -> bool:
        return self.is_active and self.challenges_from != ChallengesFrom.NOBODY

    def get_full_name(self) -> str:
        return self.username

    get_short_name = get_full_name


def _could_be_a_name(text: str) -> bool:
    """PostgreSQL would raise an error at a null character."""
    return len(text) <= 150 and text.replace("\u200c", "").replace("\u200d", "").isprintable()


class AccountRequest(HttpRequest):
    """What a view behind `login_required` is given."""

    user: User


class FormerName(models.Model):
    """A username that an account had before staff changed it."""

    user = models.ForeignKey(User, models.CASCADE, related_name="former_names")
    name = models.CharField(max_length=150)
    folded_name = models.TextField(db_index=True)
    skeleton = models.TextField(db_index=True)

    def __str__(self) -> str:
        return self.name


class BotToken(models.Model):
    """Lets a program play on a bot's account. The token itself is not stored."""

    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    digest = models.CharField(max_length=64, unique=True)
    ending = models.CharField(max_length=4, help_text="Its last characters, so that its owner can tell it.")
    form_key = models.CharField(max_length=64, blank=True, help_text="Of the request that made it.")
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"…{self.ending}"


class OwnersWord(models.Model):
    """A word that the site's owner refuses in names, or allows in them."""

    text = models.CharField(max_length=40, unique=True)
    is_allowed = models.BooleanField()

    def __str__(self) -> str:
        return self.text


class Handover(models.Model):
    """A guest has signed in, and some of what they owned may not have moved to the account yet."""

    guest = models.CharField(max_length=32)
    user = models.ForeignKey(User, models.CASCADE, related_name="handovers")
    due_at = models.DateTimeField(help_text="When the job takes its next step.")

    def __str__(self) -> str:
        return f"a guest to account {self.user_id}"


class Receipt(models.Model):
    """Says that a request was carried out, and where what it made can be found."""

    key = models.CharField(primary_key=True, max_length=64)
    location = models.TextField()
    message = models.TextField(blank=True, help_text="What the reply told the visitor.")
    expires_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return self.location
