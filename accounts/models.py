from datetime import datetime, timedelta

from django.contrib.auth.models import AbstractUser
from django.db import models
from django.db.models.functions import Lower
from django.urls import reverse

from accounts.glicko import Glicko

# Added to an established player's rating to make one sort key, which puts the provisional last.
ESTABLISHED = 10_000


class User(AbstractUser):
    # A player is known by a username alone.
    first_name = None  # type: ignore[assignment]
    last_name = None  # type: ignore[assignment]
    on_ladder = models.BooleanField(
        default=True, help_text="Untick to take this account off the leaderboard."
    )

    class Meta:
        constraints = [models.UniqueConstraint(Lower("username"), name="username_unique_in_any_case")]

    def get_absolute_url(self) -> str:
        return reverse("profile", args=[self.username])

    def get_full_name(self) -> str:
        return self.username

    def get_short_name(self) -> str:
        return self.username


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

    # What `accounts.ceilings` goes by. The first two are the rating from games against the AI alone.
    ai_rating = models.FloatField(default=Glicko.rating)
    ai_deviation = models.FloatField(default=Glicko.deviation)
    proven = models.FloatField(null=True, blank=True, help_text="Empty until some strength is proven.")

    # Its place on the ladder.
    standing = models.FloatField(null=True, blank=True, help_text="The sort key; empty if off the ladder.")
    month = models.PositiveIntegerField(default=0, help_text="Of the last rated game, like 202612.")
    established_until = models.DateTimeField(null=True, blank=True, db_index=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "ruleset"], name="one_rating_a_ruleset")]
        indexes = [
            models.Index(fields=["ruleset", "-standing", "id"], name="ladder_all_time"),
            models.Index(fields=["ruleset", "month", "-standing", "id"], name="ladder_by_month"),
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
    WIN = "win"
    DRAW = "draw"
    LOSS = "loss"


class Unrated(models.TextChoices):
    """Why a game did not move a player's rating."""

    CASUAL = "casual", "This was a casual game."
    GUEST = "guest", "A guest played in this game."
    SELF = "self", "Both sides were played by one account."
    SHORT = "short", "The game ended in under ten turns."
    PAIR_LIMIT = "pair_limit", "You two have had ten rated games in the last day."
    REPEAT = "repeat", "Its first 20 turns repeat an earlier win or draw of yours at this level."
    WEAK = "weak", "Your opponent is rated more than 400 below you."
    PROVISIONAL = "provisional", "Your opponent’s rating is still provisional."
    CEILING = "ceiling", "To go higher, play the AI or beat a higher established player."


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

    class Meta:
        constraints = [models.UniqueConstraint(fields=["match_id", "user"], name="one_result_a_game")]
        indexes = [models.Index(fields=["user", "finished_at", "id"], name="result_history")]

    def __str__(self) -> str:
        return f"{self.verdict} in {self.match_id}"
