"""A match and its seats. The database is the only truth: no match lives in a process's memory."""

import secrets
import string
from datetime import timedelta
from functools import cached_property
from typing import Self, TypeVar

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from accounts.visitors import Visitor
from games.engine import Draws, Game, Outcome, Reason, Ruleset, Side, State
from games.engine.notation import read_fen

Owned = TypeVar("Owned", bound=models.Model)

INVITATION_LIFE = timedelta(hours=24)


def new_match_id() -> str:
    """71 random bits: knowing the id is what lets someone watch."""
    return "".join(secrets.choice(string.ascii_letters + string.digits) for _ in range(12))


class Mode(models.TextChoices):
    SCREEN = "screen"
    FRIEND = "friend"


class Status(models.TextChoices):
    WAITING = "waiting"
    PLAYING = "playing"
    OVER = "over"


class Match(models.Model):
    id = models.CharField(primary_key=True, max_length=12, default=new_match_id, editable=False)
    # Every change is conditional on the version that it read, and raises it.
    version = models.PositiveIntegerField(default=1)
    mode = models.CharField(max_length=8, choices=Mode)
    status = models.CharField(max_length=8, choices=Status)
    ruleset = models.CharField(max_length=16)
    draws = models.CharField(max_length=16)
    rated = models.BooleanField(default=False)
    guest_made_casual = models.BooleanField(
        default=False, help_text="It was to be rated, but a guest joined."
    )
    assisted = models.BooleanField(default=False, help_text="It had an undo, a hint or a custom start.")

    start_fen = models.CharField(max_length=160)
    moves = models.TextField(blank=True)
    # The engine's State after those moves, so that a move never replays the game.
    fen = models.CharField(max_length=160)
    quiet = models.PositiveSmallIntegerField(default=0)
    seen = models.TextField(blank=True)

    draw_offer = models.CharField(max_length=8, blank=True)
    winner = models.CharField(max_length=8, blank=True)
    reason = models.CharField(max_length=16, blank=True)

    number_in_series = models.PositiveIntegerField(default=1)
    rematch_offer = models.CharField(max_length=8, blank=True)
    rematch = models.ForeignKey("self", models.SET_NULL, null=True, blank=True, related_name="+")

    created_at = models.DateTimeField(default=timezone.now)
    updated_at = models.DateTimeField(default=timezone.now)
    moved_at = models.DateTimeField(null=True, blank=True)
    finished_at = models.DateTimeField(null=True, blank=True)
    deadline = models.DateTimeField(null=True, blank=True, help_text="When the server must act unasked.")

    class Meta:
        verbose_name_plural = "matches"
        indexes = [
            models.Index(
                fields=["deadline"], name="match_deadline", condition=models.Q(deadline__isnull=False)
            )
        ]

    def __str__(self) -> str:
        return self.id

    def get_absolute_url(self) -> str:
        return reverse("game", args=[self.id])

    @cached_property
    def seat(self) -> dict[Side, "Seat"]:
        return {Side(seat.side): seat for seat in self.seats.all()}

    @cached_property
    def state(self) -> State:
        position = read_fen(self.fen)
        return State(Ruleset(self.ruleset), Draws(self.draws), position, self.quiet, tuple(self.seen.split()))

    def advance_to(self, state: State, moves: list[str]) -> None:
        self.state = state
        self.fen, self.quiet, self.seen = state.fen, state.quiet, " ".join(state.seen)
        self.moves = " ".join(moves)

    @property
    def move_list(self) -> list[str]:
        return self.moves.split()

    @property
    def ply(self) -> int:
        return len(self.move_list)

    @property
    def outcome(self) -> Outcome | None:
        if not self.reason:
            return None
        return Outcome(Side(self.winner) if self.winner else None, Reason(self.reason))

    @property
    def ai_side(self) -> Side | None:
        return next((side for side, seat in self.seat.items() if seat.ai_level), None)

    @property
    def is_board_for_two(self) -> bool:
        return self.mode == Mode.SCREEN and self.ai_side is None

    @property
    def is_open_to_study(self) -> bool:
        return self.status == Status.OVER or (self.mode == Mode.SCREEN and not self.rated)

    @property
    def both_have_moved(self) -> bool:
        return self.ply >= 2

    @property
    def awaits_ai(self) -> bool:
        """The AI owes a move, or an answer to a draw offer."""
        if self.status != Status.PLAYING or self.ai_side is None:
            return False
        return self.state.turn is self.ai_side or bool(self.draw_offer)

    def sides_of(self, visitor: Visitor) -> list[Side]:
        return [side for side in Side if visitor.key and self.seat[side].owner == visitor]

    def points(self, side: Side) -> float:
        """The series score of the player in this seat, this game included once it is over."""
        earlier = self.seat[side].series_points
        outcome = self.outcome
        if outcome is None or outcome.reason is Reason.ABORTED:
            return earlier
        return earlier + (0.5 if outcome.winner is None else outcome.winner is side)

    def replay(self, turns: int | None = None) -> Game:
        game = Game(self.ruleset, self.draws, self.start_fen)
        for move in self.move_list[:turns]:
            game.play(move)
        return game


class OwnedQuerySet(models.QuerySet[Owned]):
    """For a model whose rows belong to a `user` or to a `guest`."""

    def owned_by(self, visitor: Visitor) -> Self:
        if visitor.user_id is not None:
            return self.filter(user_id=visitor.user_id)
        return self.filter(guest=visitor.guest) if visitor.guest else self.none()


class Seat(models.Model):
    """One side of a match: an account's, a guest's, the AI's, or nobody's."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="seats", db_index=False)
    side = models.CharField(max_length=8)
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="seats"
    )
    guest = models.CharField(max_length=32, blank=True, db_index=True)
    ai_level = models.PositiveSmallIntegerField(null=True, blank=True)
    series_points = models.FloatField(default=0, help_text="Won in the earlier games of the series.")

    # What the player is shown, kept here so that a snapshot needs no further query.
    rating = models.IntegerField(null=True, blank=True)
    provisional = models.BooleanField(default=False)
    rating_change = models.IntegerField(null=True, blank=True)
    unrated_because = models.CharField(max_length=16, blank=True)
    next_level = models.PositiveSmallIntegerField(null=True, blank=True)

    objects = OwnedQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["match", "side"], name="one_seat_a_side")]

    def __str__(self) -> str:
        return f"{self.side} in {self.match_id}"

    @property
    def owner(self) -> Visitor:
        return Visitor(self.user_id, self.guest)


class Invitation(models.Model):
    """A code for a match's free seat. It is kept after use, to tell a latecomer what happened."""

    match = models.OneToOneField(Match, models.CASCADE, primary_key=True)
    code = models.CharField(max_length=6, db_index=True)
    is_open = models.BooleanField(default=True)
    was_used = models.BooleanField(default=False)
    expires_at = models.DateTimeField()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["code"], condition=models.Q(is_open=True), name="open_code_unique"
            )
        ]

    def __str__(self) -> str:
        return f"invitation to {self.match_id}"
