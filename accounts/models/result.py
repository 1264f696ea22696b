from typing import Self

from django.db import models
from django.utils.translation import pgettext_lazy

from accounts.models.user import User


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
