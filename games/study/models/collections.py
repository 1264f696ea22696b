"""Collections of games, imported or saved."""

import json
import zlib
from datetime import datetime, timedelta
from typing import Any, Self

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from games.engine import Ruleset, Side, pdn, tree
from games.engine.moves import can_move
from games.engine.notation import read_fen
from games.engine.pdn import players
from games.engine.pdn.record import START_FEN
from games.engine.pdn.writer import write_line
from games.models import OwnedQuerySet, new_match_id
from games.study.library.transcripts import result_in_words

# Since its last change.
GUEST_COLLECTION_LIFE = timedelta(days=30)


class CompactEncoder(json.JSONEncoder):
    """By default an "é" would take six bytes."""

    def __init__(self, **options: Any) -> None:
        compact: dict[str, Any] = {"ensure_ascii": False, "separators": (",", ":")}
        super().__init__(**options | compact)


class Collection(models.Model):
    """Whoever has its link can read it. The oldest have no owner or size."""

    id = models.CharField(primary_key=True, max_length=12, default=new_match_id, editable=False)
    name = models.CharField(max_length=100)
    created_at = models.DateTimeField(default=timezone.now)
    changed_at = models.DateTimeField(default=timezone.now, db_index=True)
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, blank=True, related_name="+"
    )
    guest = models.CharField(max_length=32, blank=True, db_index=True)
    size = models.PositiveIntegerField(default=0, help_text="The bytes that count toward the owner's limit.")
    game_count = models.PositiveIntegerField(default=0, help_text="Read or not.")
    last_number = models.PositiveIntegerField(
        default=0, help_text="A deleted game's number is not used again."
    )
    is_public = models.BooleanField(
        default=False, db_index=True, help_text="It is in every visitor's library and explorer."
    )
    is_indexed = models.BooleanField(default=True, help_text="One from before search is indexed when opened.")

    objects = OwnedQuerySet.as_manager()

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("collection", args=[self.id])

    @property
    def kept_until(self) -> datetime | None:
        return None if self.user_id or self.is_public else self.changed_at + GUEST_COLLECTION_LIFE


class UnreadBatch(models.Model):
    """Some games of an import that wait to be replayed. One transaction swaps it for their rows."""

    collection = models.ForeignKey(Collection, models.CASCADE, related_name="unread")
    place = models.PositiveIntegerField(help_text="How many batches of the import come before it.")
    first = models.PositiveIntegerField(help_text="The number of its first game.")
    count = models.PositiveIntegerField()
    due_at = models.DateTimeField(default=timezone.now, help_text="Postponed when a server takes it.")
    # Compressed, since moves wait while a whole file's batches are stored.
    packed = models.BinaryField(default=b"")

    class Meta:
        indexes = [models.Index(fields=["place", "id"], name="batches_in_turn")]

    def __str__(self) -> str:
        return f"Batch {self.place} of {self.collection_id}"

    @property
    def games(self) -> list[dict[str, Any]]:
        """The fields of each `WrittenGame`."""
        return list(json.loads(zlib.decompress(self.packed)))


class ImportedGame(models.Model):
    collection = models.ForeignKey(Collection, models.CASCADE, related_name="games", db_index=False)
    number = models.PositiveIntegerField()
    tags = models.JSONField(encoder=CompactEncoder)
    ruleset = models.CharField(max_length=16)
    fen = models.CharField(max_length=160, blank=True, help_text="Empty for the usual start.")
    moves = models.TextField(blank=True, help_text="The main line.")
    notes = models.JSONField(
        encoder=CompactEncoder, default=dict, help_text="Comments, marks and variations."
    )
    error = models.TextField(blank=True)
    note = models.TextField(blank=True, help_text="What was left out or inferred.")
    version = models.CharField(max_length=32, blank=True, help_text="A random token from its last change.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["collection", "number"], name="one_game_a_number")]

    def __str__(self) -> str:
        return f"Game {self.number} of {self.collection_id}"

    def get_absolute_url(self) -> str:
        return reverse("imported-game", args=[self.collection_id, self.number])

    @classmethod
    def of(cls, record: pdn.Record, **fields: Any) -> Self:
        return cls(
            tags=record.book_tags,
            ruleset=record.ruleset,
            fen="" if record.fen == START_FEN else record.fen,
            moves=" ".join(map(str, record.moves)),
            notes=tree.notes_as_json(record.tree),
            error=record.error or "",
            note=record.note,
            **fields,
        )

    @property
    def start_fen(self) -> str:
        return self.fen or START_FEN

    @property
    def is_set_up(self) -> bool:
        return self.start_fen != START_FEN

    @property
    def is_problem(self) -> bool:
        """It starts from a set-up position in which there is a move to make."""
        if not self.is_set_up or self.is_refused:
            return False
        start = read_fen(self.start_fen)
        return any(can_move(square, start, Ruleset(self.ruleset)) for square in start.pieces(start.turn))

    @property
    def is_refused(self) -> bool:
        """Nothing of it could be read."""
        return bool(self.error) and not self.moves and not self.is_set_up

    @property
    def header(self) -> pdn.Record:
        """All but the moves."""
        return pdn.Record(Ruleset(self.ruleset), self.start_fen, self.tags)

    @property
    def line(self) -> tree.Line[str]:
        return tree.from_json(self.moves.split(), self.notes)

    def as_pdn(self) -> str:
        return write_line(self.header, self.line)

    @property
    def names(self) -> list[str]:
        """Red's, then Black's. Empty where it is not known."""
        return [name[:80] for name in players.names(self.tags)]

    @property
    def event(self) -> str:
        return str(self.tags.get("Event", "")).strip(" ?")[:80]

    @property
    def date(self) -> str:
        return str(self.tags.get("Date", "")).strip(" ?.")[:20]

    @property
    def title(self) -> str:
        if any(names := self.names):
            return " – ".join(name or "Unknown" for name in names)
        return self.event or ("A set-up position" if self.is_set_up else "A game with no names")

    @property
    def winner_name(self) -> str:
        return dict(zip(Side, self.names, strict=True))[side] if (side := self.header.winner) else ""

    @property
    def result(self) -> str:
        """By colour."""
        return result_in_words(self.tags.get("Result", ""))

    @property
    def turns(self) -> int:
        return len(self.moves.split())
