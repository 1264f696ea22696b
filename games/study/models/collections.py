"""Collections of games, imported or saved."""

import re
from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Any, Self

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.identity.visitors import Visitor
from games.engine import Ruleset, Side, pdn, tree
from games.engine.messages import Message
from games.engine.moves import can_move
from games.engine.notation import read_fen
from games.engine.pdn.record import start_fen
from games.engine.pdn.results import ResultName, result_name
from games.engine.pdn.sentences import ABOUT_THE_FILE
from games.engine.pdn.writer import write_line
from games.models import OwnedQuerySet, new_match_id
from games.study.models.fields import CompactEncoder as CompactEncoder  # Migrations name these two here.
from games.study.models.fields import MessageField
from games.study.models.fields import TagsField as TagsField

# Since its last change.
GUEST_COLLECTION_LIFE = timedelta(days=30)
_MOST_PUBLIC_LISTED = 50
# A game that no board can show is stored under the default.
_HAS_A_RULESET = models.Q(source="")
_YEAR = re.compile(r"(?<!\d)(?:1[5-9]|20)\d\d")


class CollectionManager(models.Manager["Collection"]):
    """It leaves out those that wait for their rows to be removed."""

    def get_queryset(self) -> OwnedQuerySet["Collection"]:
        return OwnedQuerySet(Collection, using=self._db).filter(is_deleted=False)

    def owned_by(self, visitor: Visitor) -> OwnedQuerySet["Collection"]:
        return self.get_queryset().owned_by(visitor).order_by("-changed_at")

    def public(self) -> OwnedQuerySet["Collection"]:
        public = self.get_queryset().filter(is_public=True, is_barred=False)
        return public.order_by("name")[:_MOST_PUBLIC_LISTED]

    def readable_by(self, visitor: Visitor) -> OwnedQuerySet["Collection"]:
        return self.get_queryset().filter(is_barred=False) | self.get_queryset().owned_by(visitor)


class Collection(models.Model):
    """Whoever has its link can read it, unless staff have barred it."""

    # For one that begins with a saved game.
    USUAL_NAME = _("My games and analysis")

    id = models.CharField(primary_key=True, max_length=12, default=new_match_id, editable=False)
    name = models.CharField(max_length=100)
    created_at = models.DateTimeField(default=timezone.now)
    changed_at = models.DateTimeField(default=timezone.now, db_index=True)
    # A cascade would remove every game in the transaction that deletes the account.
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+"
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
    is_barred = models.BooleanField(default=False, help_text="Staff have unlisted it, and closed its link.")
    is_deleted = models.BooleanField(default=False, db_index=True, help_text="A job is removing its rows.")
    refusal: Any = MessageField(blank=True, help_text="Why its latest file could not be read.")

    objects = CollectionManager()

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("collection", args=[self.id])

    def grow(self, size: int, games: int = 0) -> None:
        """Saves it. A game's size is that of its PDN, which may be longer now than when it was counted."""
        self.size = max(0, self.size + size)
        self.game_count += games
        self.last_number += max(0, games)
        self.save()

    def rulesets(self) -> list[Ruleset]:
        """Those that it has games of, the commonest first."""
        groups = self.games.filter(_HAS_A_RULESET).values("ruleset")
        counted = groups.annotate(games=models.Count("number"), first=models.Min("number"))
        return [Ruleset(row["ruleset"]) for row in counted.order_by("-games", "first")]

    def numbers_under(self, ruleset: str) -> list[int]:
        return list(self.games.filter(_HAS_A_RULESET, ruleset=ruleset).values_list("number", flat=True))

    @property
    def index_name(self) -> str:
        return f"collection:{self.id}"

    @property
    def owner(self) -> Visitor:
        return Visitor(self.user_id, self.guest)

    @property
    def is_being_read(self) -> bool:
        # Scans first: one that ends in between has left its batches.
        return self.files.filter(scan__isnull=False).exists() or self.unread.exists()

    @property
    def kept_until(self) -> datetime | None:
        return None if self.user_id or self.is_public else self.changed_at + GUEST_COLLECTION_LIFE


class ImportedGame(models.Model):
    collection = models.ForeignKey(Collection, models.CASCADE, related_name="games", db_index=False)
    number = models.PositiveIntegerField()
    tags: Any = TagsField()
    ruleset = models.CharField(max_length=16)
    fen = models.CharField(max_length=255, blank=True, help_text="Empty for the usual start.")
    moves = models.TextField(blank=True, help_text="The main line.")
    notes = models.JSONField(
        encoder=CompactEncoder, default=dict, help_text="Comments, marks and variations."
    )
    error: Any = MessageField(blank=True, help_text="What stopped its main line.")
    warnings: Any = MessageField(blank=True, help_text="What was left out or inferred.")
    version = models.CharField(max_length=32, blank=True, help_text="A random token from its last change.")
    source = models.TextField(blank=True, help_text="Its text in the file, if our board cannot show it.")

    # The keys of its positions, if it has just been imported. They spare the index a second replay.
    keys: Sequence[bytes] = ()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["collection", "number"], name="one_game_a_number")]
        indexes = [
            models.Index(
                fields=["collection", "ruleset", "number"], condition=_HAS_A_RULESET, name="games_by_ruleset"
            )
        ]

    def __str__(self) -> str:
        return f"Game {self.number} of {self.collection_id}"

    def get_absolute_url(self) -> str:
        return reverse("imported-game", args=[self.collection_id, self.number])

    @classmethod
    def of(cls, record: pdn.Record, **fields: Any) -> Self:
        return cls(
            tags=record.standard_tags,
            ruleset=record.ruleset,
            fen="" if record.fen == start_fen(record.ruleset) else record.fen,
            moves=" ".join(map(str, record.moves)),
            notes=tree.notes_as_json(record.tree),
            error=record.fault or "",
            warnings=record.warnings or "",
            source=record.source,
            **fields,
        )

    @property
    def rules(self) -> Ruleset:
        return Ruleset(self.ruleset)

    @property
    def start_fen(self) -> str:
        return self.fen or start_fen(self.rules)

    @property
    def is_set_up(self) -> bool:
        return self.start_fen != start_fen(self.rules)

    @property
    def is_problem(self) -> bool:
        """It starts from a set-up position in which there is a move to make."""
        if not self.is_set_up or self.is_refused:
            return False
        start = read_fen(self.fen, self.rules)
        return any(can_move(square, start, self.rules) for square in start.pieces(start.turn))

    @property
    def is_refused(self) -> bool:
        """Nothing of it could be read."""
        return bool(self.error) and not (self.moves or self.notes or self.is_set_up)

    @property
    def own_warnings(self) -> list[Message]:
        """Without what is said of its whole file."""
        return [one for one in self.warnings if one.code not in ABOUT_THE_FILE]

    @property
    def warning_of_file(self) -> Message | None:
        return next((one for one in self.warnings if one.code in ABOUT_THE_FILE), None)

    @property
    def header(self) -> pdn.Record:
        """All but the moves."""
        return pdn.Record(self.rules, self.fen, self.tags)

    @property
    def line(self) -> tree.Line[str]:
        return tree.from_json(self.moves.split(), self.notes)

    def as_pdn(self) -> str:
        return (self.is_refused and self.source) or write_line(self.header, self.line)

    @property
    def names(self) -> list[str]:
        """Red's, then Black's. Empty where it is not known."""
        return [self.tags.get(tag, "").strip()[:80] for tag in self.header.name_tags]

    @property
    def event(self) -> str:
        event = str(self.tags.get("Event", "")).strip()
        return event[:80] if event.strip("? ") else ""

    @property
    def date(self) -> str:
        return str(self.tags.get("Date", "")).strip(" ?.")[:20]

    @property
    def year(self) -> int:
        """Many files give it only in the name of the event."""
        found = _YEAR.search(f"{self.tags.get('Date', '')} {self.tags.get('Event', '')}")
        return int(found[0]) if found else 0

    @property
    def title(self) -> str:
        if any(names := self.names):
            return " – ".join(name or gettext("Unknown") for name in names)
        unnamed = gettext("A set-up position") if self.is_set_up else gettext("A game with no names")
        return self.event or unnamed

    @property
    def winner_name(self) -> str:
        return dict(zip(Side, self.names, strict=True))[side] if (side := self.header.winner) else ""

    @property
    def result(self) -> Message:
        """By the winner's name, or else by colour."""
        name = self.winner_name
        return ResultName.WON(side=name) if name else result_name(self.tags.get("Result", ""), self.rules)
