from datetime import datetime, timedelta
from typing import Self

from django.db import models
from django.utils.translation import pgettext_lazy

from accounts.glicko import Glicko
from accounts.models.users import User

# Added to an established player's rating to make one sort key, which puts the provisional last.
ESTABLISHED = 10_000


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
    BOT = "bot"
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
