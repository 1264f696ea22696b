import secrets
import string
from datetime import datetime, timedelta
from functools import cached_property
from typing import Any

from django.db import models
from django.urls import reverse
from django.utils import timezone

from accounts.visitors import Visitor
from games.engine import Draws, Game, Outcome, Reason, Ruleset, Side, State
from games.engine.clock import Clock, TimeControl
from games.engine.notation import read_fen
from games.models.seat import Seat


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

    paired = models.BooleanField(default=False, help_text="The site found the players for each other.")

    time_control = models.CharField(max_length=12, blank=True)
    red_ms = models.PositiveBigIntegerField(default=0)
    black_ms = models.PositiveBigIntegerField(default=0)
    clock_since = models.DateTimeField(null=True, blank=True, help_text="Empty while the clock stands still.")

    start_fen = models.CharField(max_length=160)
    start_quiet = models.PositiveSmallIntegerField(default=0, help_text="The draw count at the start.")
    moves = models.TextField(blank=True)
    # The engine's State after those moves, so that a move never replays the game.
    fen = models.CharField(max_length=160)
    quiet = models.PositiveSmallIntegerField(default=0)
    seen = models.TextField(blank=True)

    draw_offer = models.CharField(max_length=8, blank=True)
    takeback_offer = models.CharField(max_length=8, blank=True)
    offers_made = models.TextField(blank=True, help_text="Each offer so far, as side:kind.")
    winner = models.CharField(max_length=8, blank=True)
    reason = models.CharField(max_length=16, blank=True)
    expired = models.BooleanField(default=False, help_text="A rated game's 24-hour limit ended it.")

    number_in_series = models.PositiveIntegerField(default=1)
    rematch_offer = models.CharField(max_length=8, blank=True)
    play_on_offer = models.CharField(max_length=8, blank=True)
    # The players' next game, whether a rematch or a continuation.
    rematch = models.ForeignKey("self", models.SET_NULL, null=True, blank=True, related_name="+")
    continues = models.ForeignKey(
        "self",
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="+",
        help_text="The original game, if this one began with Play on, or with Undo after the end.",
    )

    created_at = models.DateTimeField(default=timezone.now)
    updated_at = models.DateTimeField(default=timezone.now)
    moved_at = models.DateTimeField(null=True, blank=True)
    finished_at = models.DateTimeField(null=True, blank=True)
    deadline = models.DateTimeField(null=True, blank=True, help_text="When the server must act unasked.")

    # The columns as `store.load` read them, so that a commit writes only those that changed.
    as_read: dict[str, Any]

    class Meta:
        verbose_name_plural = "matches"
        indexes = [
            models.Index(
                fields=["deadline"], name="match_deadline", condition=models.Q(deadline__isnull=False)
            ),
            models.Index(
                fields=["created_at"], name="match_unfinished", condition=models.Q(finished_at=None)
            ),
        ]

    def __str__(self) -> str:
        return self.id

    def get_absolute_url(self) -> str:
        return reverse("game", args=[self.id])

    @cached_property
    def seat(self) -> dict[Side, Seat]:
        return {Side(seat.side): seat for seat in self.seats.all()}

    @cached_property
    def state(self) -> State:
        position = read_fen(self.fen)
        return State(Ruleset(self.ruleset), Draws(self.draws), position, self.quiet, tuple(self.seen.split()))

    def advance_to(self, state: State, moves: list[str], now: datetime) -> None:
        """Go to the position after a move, or back to an earlier one, and start that turn's time."""
        if clock := self.clock:
            clock = clock.stopped(now, self.increment if len(moves) > self.ply else 0)
            self.set_clock(clock.started(state.turn, now) if len(moves) >= 2 else clock)
        self.state, self.moved_at, self.takeback_offer = state, now, ""
        self.fen, self.quiet, self.seen = state.fen, state.quiet, " ".join(state.seen)
        self.moves = " ".join(moves)

    @property
    def clock(self) -> Clock | None:
        if not self.time_control:
            return None
        return Clock(
            self.red_ms, self.black_ms, self.state.turn if self.clock_since else None, self.clock_since
        )

    def set_clock(self, clock: Clock) -> None:
        self.red_ms, self.black_ms, self.clock_since = clock.red, clock.black, clock.since

    @property
    def increment(self) -> int:
        return TimeControl.parse(self.time_control).increment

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

    @property
    def leaver_limit(self) -> timedelta:
        return timedelta(minutes=2 if self.time_control else 15)

    def claimable_at(self) -> datetime | None:
        """When the side to move, unless it comes back, counts as having left."""
        seat = self.seat[self.state.turn]
        if (
            self.mode != Mode.FRIEND
            or self.status != Status.PLAYING
            or not self.both_have_moved
            or seat.present
        ):
            return None
        return max(filter(None, (self.moved_at, seat.left_at))) + self.leaver_limit

    def sides_of(self, visitor: Visitor) -> list[Side]:
        return [side for side in Side if visitor.key and self.seat[side].owner == visitor]

    def points(self, side: Side) -> float:
        """The series score of the player in this seat, this game included once it is over."""
        earlier = self.seat[side].series_points
        outcome = self.outcome
        if outcome is None or outcome.reason is Reason.ABORTED:
            return earlier
        return earlier + (0.5 if outcome.winner is None else outcome.winner is side)

    @property
    def has_both_players(self) -> bool:
        return all(seat.ai_level or seat.owner.key for seat in self.seat.values())

    @property
    def awaits_first_moves(self) -> bool:
        """Strangers have only a short time to show that they are there."""
        return self.paired and not self.both_have_moved

    @property
    def expires_at(self) -> datetime | None:
        """When the game ends for want of a move, if it is a person's turn and no clock is running."""
        if self.status != Status.PLAYING or self.clock_since or self.awaits_ai:
            return None
        return self.deadline

    def replay(self, turns: int | None = None) -> Game:
        game = Game(self.ruleset, self.draws, self.start_fen, self.start_quiet)
        for move in self.move_list[:turns]:
            game.play(move)
        return game
