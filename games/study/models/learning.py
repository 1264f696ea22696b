"""What a visitor has learnt."""

from datetime import date, timedelta
from zoneinfo import ZoneInfo

from django.conf import settings
from django.db import models
from django.utils import timezone

from accounts.glicko import MAX_DEVIATION, Glicko
from accounts.identity.visitors import Visitor
from games.models import OwnedQuerySet

# A solver starts among the easy puzzles, since most are beginners. A strong one is past them in a few.
FIRST_RATING = 800
MOST_MISTAKES = 200
MOST_REVIEWED_GAMES = 50
# Of a guest's record, since they last used it.
GUEST_RECORD_LIFE = timedelta(days=365)


class Rated(models.Model):
    rating = models.FloatField(default=FIRST_RATING)
    deviation = models.FloatField(default=MAX_DEVIATION)
    volatility = models.FloatField(default=Glicko.volatility)

    class Meta:
        abstract = True

    @property
    def glicko(self) -> Glicko:
        return Glicko(self.rating, self.deviation, self.volatility)

    @glicko.setter
    def glicko(self, new: Glicko) -> None:
        self.rating, self.deviation, self.volatility = new.rating, new.deviation, new.volatility


class Learner(Rated):
    """One visitor's streak and puzzle rating. Their lessons, attempts and mistakes hang from it."""

    user = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, blank=True, related_name="+"
    )
    guest = models.CharField(max_length=32, blank=True)
    rated_at = models.DateTimeField(null=True, blank=True, help_text="Empty before the first puzzle.")
    time_zone = models.CharField(max_length=64, default="UTC", help_text="As their browser last gave it.")
    streak = models.PositiveIntegerField(default=0, help_text="Days in a row, up to the last day.")
    last_day = models.DateField(null=True, blank=True, help_text="On which they finished an exercise.")
    active_at = models.DateTimeField(default=timezone.now, db_index=True)

    objects = OwnedQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["guest"], condition=~models.Q(guest=""), name="one_learner_a_guest"
            )
        ]

    def __str__(self) -> str:
        return f"Learner {self.pk}"

    @property
    def today(self) -> date:
        return timezone.localdate(timezone=ZoneInfo(self.time_zone))

    @property
    def current_streak(self) -> int:
        """A streak stands until a whole day has been missed."""
        return self.streak if self.last_day and self.last_day >= self.today - timedelta(days=1) else 0

    @property
    def puzzle_rating(self) -> int | None:
        """None before the first puzzle."""
        return round(self.rating) if self.rated_at else None

    def forget_oldest(self) -> None:
        old_mistakes = self.mistakes.order_by("-made_at", "-pk")[MOST_MISTAKES:]
        self.mistakes.filter(pk__in=list(old_mistakes.values_list("pk", flat=True))).delete()
        old_games = self.games.order_by("-played_at", "-pk")[MOST_REVIEWED_GAMES:]
        self.games.filter(pk__in=list(old_games.values_list("pk", flat=True))).delete()


class Completion(models.Model):
    learner = models.ForeignKey(Learner, models.CASCADE, related_name="completions", db_index=False)
    exercise = models.CharField(max_length=80, help_text="lesson:<slug> or drill:<ruleset>:<slug>")
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["learner", "exercise"], name="completed_once")]
        indexes = [models.Index(fields=["at"], name="completion_at")]

    def __str__(self) -> str:
        return self.exercise


class Mistake(models.Model):
    """A position in which the learner went wrong, kept for practice. It outlives its game and review."""

    learner = models.ForeignKey(Learner, models.CASCADE, related_name="mistakes", db_index=False)
    ruleset = models.CharField(max_length=16)
    draws = models.CharField(max_length=16)
    fen = models.CharField(max_length=200)
    quiet = models.PositiveSmallIntegerField()
    played = models.CharField(max_length=80)
    findings = models.JSONField(help_text="The search's score and line before the move, and after it.")
    made_at = models.DateTimeField(default=timezone.now)
    due_at = models.DateTimeField(default=timezone.now)
    solved = models.PositiveSmallIntegerField(default=0, help_text="Times in a row, unaided and when due.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["learner", "fen", "ruleset"], name="practised_once")]

    def __str__(self) -> str:
        return f"{self.played} in {self.fen}"


class ReviewedGame(models.Model):
    """How many mistakes of each kind the learner made in one game."""

    learner = models.ForeignKey(Learner, models.CASCADE, related_name="games", db_index=False)
    match_id = models.CharField(max_length=32)
    played_at = models.DateTimeField()
    mistakes = models.JSONField(help_text="A count for each kind.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["learner", "match_id"], name="counted_once")]

    def __str__(self) -> str:
        return self.match_id


class PuzzleRating(Rated):
    """A puzzle has a row once someone has tried it. Until then its seed rating stands."""

    puzzle = models.CharField(primary_key=True, max_length=12)

    def __str__(self) -> str:
        return self.puzzle


class Attempt(models.Model):
    """How one learner has done at one puzzle."""

    learner = models.ForeignKey(Learner, models.CASCADE, related_name="attempts", db_index=False)
    puzzle = models.CharField(max_length=12)
    finished = models.BooleanField(default=False)
    unaided = models.BooleanField(default=True, help_text="No wrong move, hint or solution.")
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["learner", "puzzle"], name="attempted_once")]
        indexes = [models.Index(fields=["at"], name="attempt_at")]

    def __str__(self) -> str:
        return self.puzzle


class SolvedProblem(models.Model):
    """A collection's set-up position. The row goes with the game."""

    learner = models.ForeignKey(Learner, models.CASCADE, related_name="problems", db_index=False)
    game = models.ForeignKey("ImportedGame", models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["learner", "game"], name="one_solution_a_problem")]

    def __str__(self) -> str:
        return f"Problem {self.game_id} of learner {self.learner_id}"

    @classmethod
    def numbers_of(cls, visitor: Visitor, collection_id: str) -> set[int]:
        """Of the games in that collection which the visitor has solved."""
        own = cls.objects.filter(learner__in=Learner.objects.owned_by(visitor))
        return set(own.filter(game__collection=collection_id).values_list("game__number", flat=True))
