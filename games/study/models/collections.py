"""Imported files and their games."""

import json
from datetime import datetime, timedelta
from typing import Any

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from games.engine.notation import BOOK_NAME
from games.engine.pdn.record import START_FEN
from games.models import OwnedQuerySet, new_match_id
from games.study.library.transcripts import result_in_words

UPLOAD_LIFE = timedelta(days=30)


class CompactEncoder(json.JSONEncoder):
    """By default an "é" would take six bytes."""

    def __init__(self, **options: Any) -> None:
        compact: dict[str, Any] = {"ensure_ascii": False, "separators": (",", ":")}
        super().__init__(**options | compact)


class Upload(models.Model):
    """An imported file. Whoever has its link can read it. The oldest have no owner, size or count."""

    id = models.CharField(primary_key=True, max_length=12, default=new_match_id, editable=False)
    name = models.CharField(max_length=100)
    created_at = models.DateTimeField(default=timezone.now, db_index=True)
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, blank=True, related_name="+"
    )
    guest = models.CharField(max_length=32, blank=True, db_index=True)
    size = models.PositiveIntegerField(default=0, help_text="The bytes that count toward the owner's limit.")
    game_count = models.PositiveIntegerField(default=0, help_text="Read or not.")

    objects = OwnedQuerySet.as_manager()

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("upload", args=[self.id])

    @property
    def kept_until(self) -> datetime:
        return self.created_at + UPLOAD_LIFE


class UnreadBatch(models.Model):
    """Some games of an import that wait to be replayed. One transaction swaps it for their rows."""

    upload = models.ForeignKey(Upload, models.CASCADE, related_name="unread")
    place = models.PositiveIntegerField(help_text="How many batches of the import come before it.")
    first = models.PositiveIntegerField(help_text="The number of its first game.")
    count = models.PositiveIntegerField()
    due_at = models.DateTimeField(default=timezone.now, help_text="Postponed when a server takes it.")
    games = models.TextField(help_text="JSON: the fields of each `pdn.WrittenGame`.")

    class Meta:
        indexes = [models.Index(fields=["place", "id"], name="batches_in_turn")]

    def __str__(self) -> str:
        return f"Batch {self.place} of {self.upload_id}"


class ImportedGame(models.Model):
    upload = models.ForeignKey(Upload, models.CASCADE, related_name="games", db_index=False)
    number = models.PositiveIntegerField()
    tags = models.JSONField(encoder=CompactEncoder)
    ruleset = models.CharField(max_length=16)
    fen = models.CharField(max_length=160, blank=True, help_text="Empty for the usual start.")
    moves = models.TextField(blank=True)
    error = models.TextField(blank=True)
    note = models.TextField(blank=True, help_text="What was left out of a game that is otherwise sound.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["upload", "number"], name="one_game_a_number")]

    def __str__(self) -> str:
        return f"Game {self.number} of {self.upload_id}"

    def get_absolute_url(self) -> str:
        return reverse("imported-game", args=[self.upload_id, self.number])

    @property
    def start_fen(self) -> str:
        return self.fen or START_FEN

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
