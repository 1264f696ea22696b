from datetime import timedelta

from django.db import models

REVIEW_LIFE = timedelta(days=30)


class Review(models.Model):
    """The search's findings for a sequence of moves, wherever that game is kept. Filled a few at a time."""

    key = models.CharField(primary_key=True, max_length=64, help_text="A hash of the rules and the moves.")
    findings = models.JSONField(default=list, help_text="For each position so far: a score and a line.")
    positions_done = models.PositiveIntegerField(default=0)
    engine_version = models.PositiveSmallIntegerField(default=1, help_text="Of the engine that found them.")
    expires_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return self.key
