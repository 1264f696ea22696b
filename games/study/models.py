from datetime import timedelta

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from games.engine.notation import BOOK_NAME
from games.models import OwnedQuerySet, new_match_id
from games.study.library.transcripts import result_in_words

UPLOAD_LIFE = timedelta(days=30)


class Review(models.Model):
    """The search's findings for a sequence of moves, wherever that game is kept. Filled a few at a time."""

    key = models.CharField(primary_key=True, max_length=64, help_text="A hash of the rules and the moves.")
    findings = models.JSONField(default=list, help_text="For each position so far: a score and a line.")
    positions_done = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return self.key


class Upload(models.Model):
    """An imported file. Whoever has its link can read it."""

    id = models.CharField(primary_key=True, max_length=12, default=new_match_id, editable=False)
    name = models.CharField(max_length=100)
    created_at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("upload", args=[self.id])


class ImportedGame(models.Model):
    upload = models.ForeignKey(Upload, models.CASCADE, related_name="games", db_index=False)
    number = models.PositiveIntegerField()
    tags = models.JSONField()
    ruleset = models.CharField(max_length=16)
    fen = models.CharField(max_length=160)
    moves = models.TextField(blank=True)
    error = models.TextField(blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["upload", "number"], name="one_game_a_number")]

    def __str__(self) -> str:
        return f"Game {self.number} of {self.upload_id}"

    def get_absolute_url(self) -> str:
        return reverse("imported-game", args=[self.upload_id, self.number])

    @property
    def names(self) -> list[str]:
        """Red's, then Black's."""
        return [self.tags.get(tag, "").strip()[:80] or "Unknown" for tag in BOOK_NAME.values()]

    @property
    def result(self) -> str:
        return result_in_words(self.tags.get("Result", ""))

    @property
    def turns(self) -> int:
        return len(self.moves.split())


class Attempt(models.Model):
    """How one visitor has done at one puzzle."""

    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, blank=True, related_name="+"
    )
    guest = models.CharField(max_length=32, blank=True)
    puzzle = models.CharField(max_length=12)
    finished = models.BooleanField(default=False)
    unaided = models.BooleanField(default=True, help_text="No wrong move, hint or solution.")
    at = models.DateTimeField(default=timezone.now)

    objects = OwnedQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["user", "puzzle"], name="one_attempt_an_account"),
            models.UniqueConstraint(
                fields=["guest", "puzzle"], condition=~models.Q(guest=""), name="one_attempt_a_guest"
            ),
        ]

    def __str__(self) -> str:
        return self.puzzle
