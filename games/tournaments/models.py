from datetime import timedelta
from typing import Any, Self

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.identity.visitors import Visitor
from accounts.models import User, labelled
from games import wording
from games.engine import Side
from games.models import Kind, Match, OwnedQuerySet, new_match_id
from games.players import Unnamed
from games.tournaments.names import ANONYMOUS
from games.tournaments.pairing import round_robin, swiss

NEW_ACCOUNT_DAYS = 3


class Format(models.TextChoices):
    SWISS = "swiss", _("Swiss")
    ROUND_ROBIN = "round-robin", _("Round robin")


class Stage(models.TextChoices):
    OPEN = "open"
    PLAYING = "playing"
    FINISHED = "finished"


class EarlyEnd(models.TextChoices):
    # Only version 2 ended a tournament for this reason.
    NO_PAIRING = "no_pairing", _("No further round could be paired without a repeated game or a second bye.")
    TOO_FEW = "too_few", _("Fewer than two players were left.")
    ORGANISER = "organiser", _("The organiser ended it early.")
    IDLE = "idle", _("It ended after half a year in which nothing happened.")


def is_new(account: User) -> bool:
    return not account.is_staff and timezone.now() - account.date_joined < timedelta(days=NEW_ACCOUNT_DAYS)


class TournamentQuerySet(models.QuerySet["Tournament"]):
    def listed(self) -> Self:
        """Those that public pages may lead to. `is_listed` alone is only the organiser's wish."""
        wished = self.filter(is_listed=True, awaits_players=False)
        return wished.filter(is_barred=False).exclude(organiser__is_active=False)


class Tournament(models.Model):
    id = models.CharField(primary_key=True, max_length=12, default=new_match_id, editable=False)
    # Raised by every change to the tournament, its entries or its pairings, in the same transaction.
    version = models.PositiveIntegerField(default=1)
    name = models.CharField(max_length=80)
    organiser = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    code = models.CharField(max_length=6, help_text="Given up a week after the end.")
    is_listed = models.BooleanField(default=False)
    awaits_players = models.BooleanField(
        default=False, help_text="A new account made it, and it has too few players to be listed."
    )
    is_barred = models.BooleanField(default=False, help_text="Staff have unlisted it.")
    entries_closed = models.BooleanField(default=False)

    format = models.CharField(max_length=12, choices=Format)
    rounds = models.PositiveSmallIntegerField(null=True, blank=True, help_text="If empty, set at the start.")
    games = models.PositiveSmallIntegerField(default=1, help_text="For each pairing: 1 or 2.")
    ruleset = models.CharField(max_length=16)
    draws = models.CharField(max_length=16)
    time_control = models.CharField(max_length=12, blank=True)
    kind = models.CharField(max_length=8, choices=Kind, default=Kind.LIVE, help_text="Of its games.")
    has_ballots = models.BooleanField(default=False)
    rated = models.BooleanField(default=False)
    takes_bots = models.BooleanField(default=False)
    ai_level = models.PositiveSmallIntegerField(null=True, blank=True, help_text="Plays in place of a bye.")
    pause = models.PositiveIntegerField(
        null=True, blank=True, help_text="Seconds between rounds. If empty, the organiser starts each."
    )

    status = models.CharField(max_length=8, choices=Stage, default=Stage.OPEN)
    round = models.PositiveSmallIntegerField(default=0)
    next_round_at = models.DateTimeField(null=True, blank=True, db_index=True)
    early_end = models.CharField(max_length=12, choices=EarlyEnd, blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    updated_at = models.DateTimeField(default=timezone.now)

    objects = TournamentQuerySet.as_manager()

    class Meta:
        indexes = [
            models.Index(fields=["status", "updated_at"], name="tournament_by_status"),
            models.Index(
                fields=["-created_at"], name="tournament_listed", condition=models.Q(is_listed=True)
            ),
        ]

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.kind = Kind.online(self.time_control)
        super().save(*args, **kwargs)

    def get_absolute_url(self) -> str:
        return reverse("tournament", args=[self.id])

    @property
    def is_swiss(self) -> bool:
        return self.format == Format.SWISS

    @property
    def has_started(self) -> bool:
        return self.status != Stage.OPEN

    @property
    def is_on_hold(self) -> bool:
        """Its organiser was banned before the start, so only staff can start it."""
        return not self.has_started and self.organiser is not None and not self.organiser.is_active

    @property
    def is_finished(self) -> bool:
        return self.status == Stage.FINISHED

    @property
    def has_next_round(self) -> bool:
        return not self.is_finished and (self.rounds is None or self.round < self.rounds)

    def rounds_for(self, players: int) -> int:
        """How many it has, or would have if it started with that many players."""
        if self.has_started:
            return self.rounds or self.round
        if not self.is_swiss:
            return round_robin.round_count(players)
        return min(self.rounds or swiss.suggested_rounds(players), swiss.most_rounds(players))

    def is_managed_by(self, user: object) -> bool:
        return isinstance(user, User) and (user.is_staff or user.pk == self.organiser_id)

    def note_players(self) -> None:
        """One older account ends the wait. One guest or new account may be the organiser again."""
        if self.awaits_players:
            others = self.entries.exclude(user=self.organiser_id or 0).exclude(status=Participation.REMOVED)
            two = others.select_related("user")[:2]
            self.awaits_players = len(two) < 2 and all(not one.user or is_new(one.user) for one in two)

    def is_round_in_play(self) -> bool:
        return self.pairings.filter(round=self.round, red_points=None).exists()

    def awaits_round(self) -> bool:
        return self.has_next_round and not self.is_round_in_play()


class Participation(models.TextChoices):
    ACTIVE = "active"
    WITHDRAWN = "withdrawn", _("withdrawn")
    DROPPED = "dropped", _("out after two forfeits")
    REMOVED = "removed", _("removed")


class Exclusion(models.TextChoices):
    """Why a player comes last in the standings, whatever their results."""

    # They were removed. Their games count for their opponents.
    UNPLACED = "unplaced"
    # They left a round robin with under half of their games played. These count for nobody.
    ANNULLED = "annulled"


class Entry(models.Model):
    """A player's place in a tournament. Once it has a pairing it is never deleted, even with its account."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="entries", db_index=False)
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    guest = models.CharField(max_length=32, blank=True, db_index=True)
    name = models.CharField(max_length=40)
    status = models.CharField(max_length=12, choices=Participation, default=Participation.ACTIVE)
    sits_out = models.BooleanField(default=False, help_text="For the next round only.")
    forfeits = models.PositiveSmallIntegerField(default=0, help_text="Games lost by not turning up.")
    number = models.PositiveSmallIntegerField(null=True, blank=True, help_text="In a round robin's schedule.")
    final_rank = models.PositiveSmallIntegerField(null=True, blank=True)
    final_points = models.FloatField(default=0)
    final_tie_break = models.FloatField(default=0)
    final_exclusion = models.CharField(max_length=12, choices=Exclusion, blank=True)
    recovery_key = models.CharField(max_length=32, blank=True)
    recovery_until = models.DateTimeField(null=True, blank=True)
    joined_at = models.DateTimeField(default=timezone.now)

    objects = OwnedQuerySet.as_manager()

    class Meta:
        verbose_name_plural = "entries"
        constraints = [
            models.UniqueConstraint(fields=["tournament", "user"], name="one_entry_an_account"),
            models.UniqueConstraint(
                fields=["tournament", "guest"], condition=~models.Q(guest=""), name="one_entry_a_guest"
            ),
        ]

    def __str__(self) -> str:
        """The name as a page shows it. Only a deleted account's depends on the reader."""
        if self.user_id or self.guest or self.name.rstrip(" 0123456789") != ANONYMOUS:
            return labelled(self.name, is_bot=self.is_bot)
        return self.name.replace(ANONYMOUS, str(Unnamed.DELETED()))

    @property
    def owner(self) -> Visitor:
        return Visitor(self.user_id, self.guest)

    @property
    def is_bot(self) -> bool:
        return self.user is not None and self.user.is_bot

    @property
    def is_active(self) -> bool:
        return self.status == Participation.ACTIVE

    @property
    def nickname(self) -> str:
        """For a seat. An account that plays under its own name needs none."""
        return "" if self.user and self.user.username == self.name else self.name

    @property
    def has_link_back(self) -> bool:
        return bool(self.guest and self.recovery_until and self.recovery_until > timezone.now())

    def pairings(self) -> models.QuerySet["Pairing"]:
        return Pairing.objects.filter(models.Q(red=self) | models.Q(black=self))


def player_count(tournament_id_field: str) -> models.Subquery:
    """For `annotate`. A removed player counts only if they have a place in the final standings."""
    entries = Entry.objects.filter(tournament=models.OuterRef(tournament_id_field))
    players = entries.exclude(status=Participation.REMOVED, final_rank=None)
    return models.Subquery(players.values(count=models.Func("pk", function="COUNT")))


class Pairing(models.Model):
    """One game of a round, or a bye. An empty side is the AI's if there is a match, and else nobody's."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="pairings", db_index=False)
    round = models.PositiveSmallIntegerField()
    board = models.PositiveSmallIntegerField()
    leg = models.PositiveSmallIntegerField(default=1, help_text="2 for the game with colours swapped.")
    red = models.ForeignKey(Entry, models.RESTRICT, null=True, blank=True, related_name="+")
    black = models.ForeignKey(Entry, models.RESTRICT, null=True, blank=True, related_name="+")
    ai_level = models.PositiveSmallIntegerField(null=True, blank=True)
    match = models.OneToOneField(Match, models.PROTECT, null=True, blank=True, related_name="+")
    # Both are empty while the game lasts.
    red_points = models.FloatField(null=True, blank=True)
    black_points = models.FloatField(null=True, blank=True)
    is_forfeit = models.BooleanField(default=False)
    set_by_hand = models.BooleanField(default=False)
    # Who did not turn up for the match. The organiser clears it by letting them back in.
    red_absent = models.BooleanField(default=False)
    black_absent = models.BooleanField(default=False)

    class Meta:
        ordering = ["round", "board", "leg"]
        constraints = [
            models.UniqueConstraint(fields=["tournament", "round", "board", "leg"], name="one_game_a_board")
        ]

    def __str__(self) -> str:
        return f"round {self.round}, board {self.board} of {self.tournament_id}"

    @property
    def is_bye(self) -> bool:
        return self.black_id is None and self.ai_level is None

    @property
    def is_decided(self) -> bool:
        return self.red_points is not None

    @property
    def red_name(self) -> str:
        return self.name_of(Side.RED)

    @property
    def black_name(self) -> str:
        return self.name_of(Side.BLACK)

    def entry_of(self, side: Side) -> Entry | None:
        return self.red if side is Side.RED else self.black

    def side_of(self, entry: Entry) -> Side:
        return Side.RED if self.red_id == entry.pk else Side.BLACK

    def points_of(self, side: Side) -> float | None:
        return self.red_points if side is Side.RED else self.black_points

    def name_of(self, side: Side) -> str:
        entry = self.entry_of(side)
        return str(entry) if entry else ai_name(self.ai_level)


def ai_name(level: int | None) -> str:
    """For a pairing's empty side, which has no name in a bye."""
    return wording.ai_name(level) if level else ""
