from datetime import datetime, timedelta
from typing import Any, Self

from django.contrib.auth.models import AbstractUser
from django.core.validators import RegexValidator
from django.db import models
from django.db.models.functions import Coalesce
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts import lookalikes
from accounts.fields import TIE, FoldedUsername, UsernameSkeleton, starts_with
from accounts.glicko import Glicko

# Added to an established player's rating to make one sort key, which puts the provisional last.
ESTABLISHED = 10_000


class ChallengesFrom(models.TextChoices):
    ANYONE = "anyone", _("Anyone")
    ACCOUNTS = "accounts", _("Only players with an account")
    NOBODY = "nobody", _("Nobody")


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
    challenges_from = models.CharField(max_length=8, choices=ChallengesFrom, default=ChallengesFrom.ANYONE)
    prefers_white = models.BooleanField(default=False, help_text="The sides are shown as Red and White.")
    language = models.CharField(max_length=16, default="en", help_text="Of the last page read, for mail.")
    plays_rated = models.BooleanField(default=False, help_text="The set-up panel has Rated ticked.")
    session_epoch = models.PositiveIntegerField(default=0, help_text="Raising it ends all of their sessions.")
    was_renamed = models.BooleanField(default=False, help_text="Saves every page a query for former names.")
    may_choose_name = models.BooleanField(default=False, help_text="Staff have just renamed the account.")
    points_returned = models.IntegerField(default=0, help_text="By refunds, until the player has been told.")
    # One for each kind of `News`.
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
        indexes = [models.Index(fields=["date_joined"], name="user_joined")]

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


class Block(models.Model):
    """An account or a guest wants nothing to do with another."""

    user = models.ForeignKey(User, models.CASCADE, null=True, blank=True, related_name="blocks")
    guest = models.CharField(max_length=32, blank=True, db_index=True)
    blocked = models.ForeignKey(User, models.CASCADE, null=True, blank=True, related_name="+")
    blocked_guest = models.CharField(max_length=32, blank=True, db_index=True)
    owner_of = models.CharField(
        max_length=100, blank=True, help_text="The collection by which alone the blocked one is known."
    )
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                Coalesce("user", 0, output_field=models.BigIntegerField()),
                "guest",
                Coalesce("blocked", 0, output_field=models.BigIntegerField()),
                "blocked_guest",
                "owner_of",
                name="one_block_a_pair",
            )
        ]

    def __str__(self) -> str:
        return f"block {self.pk}"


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


class Rating(models.Model):
    """A player's rating in one ruleset, from their first rated game on. Only `ladder` saves one."""

    user = models.ForeignKey(User, models.CASCADE, related_name="ratings", db_index=False)
    ruleset = models.CharField(max_length=16)
    rating = models.FloatField(default=Glicko.rating)
    deviation = models.FloatField(default=Glicko.deviation)
    volatility = models.FloatField(default=Glicko.volatility)
    played_at = models.DateTimeField()
    wins = models.PositiveIntegerField(default=0)
    draws = models.PositiveIntegerField(default=0)
    losses = models.PositiveIntegerField(default=0)

    # What `accounts.ratings.fair_play` goes by. The first two are the rating from games against the AI alone.
    ai_rating = models.FloatField(default=Glicko.rating)
    ai_deviation = models.FloatField(default=Glicko.deviation)
    proven = models.FloatField(null=True, blank=True, help_text="Empty until some strength is proven.")

    # Its place on the ladder.
    sort_key = models.FloatField(null=True, blank=True, help_text="Empty if off the ladder.")
    month = models.PositiveIntegerField(default=0, help_text="Of the last rated game, like 202612.")
    established_until = models.DateTimeField(null=True, blank=True, db_index=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "ruleset"], name="one_rating_a_ruleset")]
        indexes = [
            models.Index(fields=["ruleset", "-sort_key", "id"], name="ladder_all_time"),
            models.Index(fields=["ruleset", "month", "-sort_key", "id"], name="ladder_by_month"),
        ]

    def __str__(self) -> str:
        return f"{self.rating:.0f} at {self.ruleset}"

    @property
    def provisional(self) -> bool:
        return self.established_until is None

    def at(self, now: datetime) -> Glicko:
        return Glicko(self.rating, self.deviation, self.volatility).idle_for(self._idle_days(now))

    def against_ai_at(self, now: datetime) -> Glicko:
        return Glicko(self.ai_rating, self.ai_deviation, self.volatility).idle_for(self._idle_days(now))

    def _idle_days(self, now: datetime) -> float:
        return (now - self.played_at) / timedelta(days=1)


class Refund(models.Model):
    """Rating that a player was given back when an opponent was banned."""

    banned = models.ForeignKey(User, models.CASCADE, related_name="+")
    user = models.ForeignKey(User, models.CASCADE, related_name="refunds")
    ruleset = models.CharField(max_length=16)
    points = models.PositiveIntegerField()

    def __str__(self) -> str:
        return f"{self.points} to {self.user_id}"


class Band(models.Model):
    """How many players stand in one narrow range of a ladder, so that a rank is a short sum."""

    ruleset = models.CharField(max_length=16)
    month = models.PositiveIntegerField(help_text="0 for the all-time ladder.")
    floor = models.IntegerField()
    players = models.IntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["ruleset", "month", "floor"], name="one_band_a_range")]

    def __str__(self) -> str:
        return f"{self.players} from {self.floor}"


class Verdict(models.TextChoices):
    WIN = "win", pgettext_lazy("result", "Win")
    DRAW = "draw", pgettext_lazy("result", "Draw")
    LOSS = "loss", pgettext_lazy("result", "Loss")


class Unrated(models.TextChoices):
    """Why a game did not move a player's rating. `ratings.fair_play` has the rules, and their words."""

    CASUAL = "casual"
    GUEST = "guest"
    CONTINUATION = "continuation"
    SELF = "self"
    SHORT = "short"
    PAIR_LIMIT = "pair_limit"
    REPEAT = "repeat"
    WEAK = "weak"
    PROVISIONAL = "provisional"
    CEILING = "ceiling"


class ResultQuerySet(models.QuerySet["Result"]):
    def counted(self) -> Self:
        """A game counts once, by its first ending. The later ones are kept to recognise a rehearsed line."""
        return self.exclude(unrated_because=Unrated.CONTINUATION)


class Result(models.Model):
    """One finished game, as one account's record keeps it."""

    user = models.ForeignKey(User, models.CASCADE, related_name="results", db_index=False)
    match_id = models.CharField(max_length=12)
    finished_at = models.DateTimeField()
    ruleset = models.CharField(max_length=16)
    color = models.CharField(max_length=8)
    verdict = models.CharField(max_length=4, choices=Verdict)
    reason = models.CharField(max_length=16)
    turns = models.PositiveIntegerField()
    opening = models.CharField(max_length=16, help_text="A hash of the first 20 turns.")
    assisted = models.BooleanField()
    opponent = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="+")
    ai_level = models.PositiveSmallIntegerField(null=True, blank=True)
    rating = models.FloatField(null=True, blank=True, help_text="After the game, if it was rated.")
    rating_change = models.IntegerField(null=True, blank=True)
    unrated_because = models.CharField(max_length=16, choices=Unrated, blank=True)

    objects = ResultQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["match_id", "user"], name="one_result_a_game")]
        indexes = [models.Index(fields=["user", "finished_at", "id"], name="result_history")]

    def __str__(self) -> str:
        return f"{self.verdict} in {self.match_id}"


class News(models.TextChoices):
    CHALLENGE = "challenge", _("Someone challenges me")
    TURN = "turn", _("It is my move in a slow game")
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
