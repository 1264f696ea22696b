import secrets
import string
from collections.abc import Collection, Mapping, Sequence
from datetime import timedelta
from functools import cached_property
from typing import Any, Self

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from accounts.identity.visitors import Visitor
from accounts.ratings import fair_play
from games.engine import Draws, Game, Outcome, Reason, Ruleset, Side, State, openings
from games.engine.clock import Days, read_time_control
from games.engine.notation import read_fen
from games.models.seat import Seat

# Going through an enum is slow, and a move does it a dozen times.
SIDES = tuple(Side)
# A game that ends for one of these reasons is in nobody's record, and moves no rating.
UNRECORDED = (Reason.ABORTED, Reason.FORFEIT, Reason.ADJUDICATED)
# The results that an organiser can set.
RULINGS = {
    "red": Outcome(Side.RED, Reason.ADJUDICATED),
    "black": Outcome(Side.BLACK, Reason.ADJUDICATED),
    "draw": Outcome(None, Reason.ADJUDICATED),
    "void": Outcome(None, Reason.ABORTED),
}
# Each holds the side whose offer stands.
OFFER_FIELDS = frozenset({"draw_offer", "takeback_offer", "rematch_offer", "play_on_offer"})


def new_match_id() -> str:
    """71 random bits: knowing the id is what lets someone watch."""
    return "".join(secrets.choice(string.ascii_letters + string.digits) for _ in range(12))


class Mode(models.TextChoices):
    """What the set-up panel and the protocol call a game on one screen, and one online."""

    SCREEN = "screen"
    FRIEND = "friend"


class Kind(models.TextChoices):
    """How a game is played: at one screen, online with both players there, or with days for each move."""

    SCREEN = "screen"
    LIVE = "live"
    SLOW = "slow"

    @classmethod
    def online(cls, time_control: str) -> "Kind":
        return cls.SLOW if time_control and isinstance(read_time_control(time_control), Days) else cls.LIVE


class Source(models.TextChoices):
    """How the players came together. A rematch keeps the source of the game before it."""

    SCREEN = "screen"
    INVITATION = "invitation"
    PAIRING = "pairing"
    TOURNAMENT = "tournament"


# Games that the page of games in play may show. A friend's game by code is never among them.
PUBLIC_SOURCES = (Source.PAIRING, Source.TOURNAMENT)


class Status(models.TextChoices):
    WAITING = "waiting"
    PLAYING = "playing"
    OVER = "over"


class Limit(models.TextChoices):
    """The ways to run out of time. `games.play.timing` says when each applies."""

    INVITATION = "invitation"
    FIRST_MOVE = "first_move"
    CLOCK = "clock"
    DAY = "day"
    AWAY = "away"
    IDLE = "idle"


class Match(models.Model):
    id = models.CharField(primary_key=True, max_length=12, default=new_match_id, editable=False)
    # Every change is conditional on the version that it read, and raises it.
    version = models.PositiveIntegerField(default=1)
    kind = models.CharField(max_length=8, choices=Kind, default=Kind.SCREEN)
    source = models.CharField(max_length=16, choices=Source, default=Source.SCREEN)
    status = models.CharField(max_length=8, choices=Status)
    ruleset = models.CharField(max_length=16)
    draws = models.CharField(max_length=16)
    rated = models.BooleanField(default=False)
    guest_made_casual = models.BooleanField(
        default=False, help_text="It was to be rated, but a guest joined."
    )
    has_bot = models.BooleanField(default=False, help_text="A bot has one of its seats.")
    assisted = models.BooleanField(default=False, help_text="It had an undo, a hint or a custom start.")

    time_control = models.CharField(max_length=12, blank=True)
    red_ms = models.PositiveBigIntegerField(default=0)
    black_ms = models.PositiveBigIntegerField(default=0)
    clock_since = models.DateTimeField(null=True, blank=True, help_text="Empty while the clock stands still.")
    clock_history = models.TextField(blank=True, help_text="The mover's milliseconds as each turn began.")
    outage_credit = models.DurationField(default=timedelta, help_text="Time given back during this turn.")
    holiday_until = models.DateTimeField(
        null=True, blank=True, help_text="The end of the holiday that has been added to this turn's time."
    )
    # In milliseconds. `games.play.lag` explains them.
    red_lag = models.PositiveSmallIntegerField(null=True, blank=True)
    black_lag = models.PositiveSmallIntegerField(null=True, blank=True)
    red_allowance_used = models.PositiveSmallIntegerField(default=0)
    black_allowance_used = models.PositiveSmallIntegerField(default=0)

    start_fen = models.CharField(max_length=256)
    start_quiet = models.PositiveSmallIntegerField(default=0, help_text="The draw count at the start.")
    moves = models.TextField(blank=True)
    opening_turns = models.PositiveSmallIntegerField(
        default=0, help_text="How many of the first moves were played for the players."
    )
    # The referee's State after those moves, so that a move never replays the game.
    fen = models.CharField(max_length=256)
    quiet = models.PositiveSmallIntegerField(default=0)
    seen = models.TextField(blank=True)
    ending_counts = models.CharField(max_length=32, blank=True)

    conditionals = models.TextField(
        blank=True,
        help_text="The secret replies of the side that is not to move, one line of play on each line.",
    )

    challenged = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="+",
        db_index=False,
        help_text="The only account that may take the free seat. Cleared when it does.",
    )
    declined = models.BooleanField(default=False, help_text="It was a challenge, and was declined.")

    draw_offer = models.CharField(max_length=8, blank=True)
    takeback_offer = models.CharField(max_length=8, blank=True)
    offers_made = models.TextField(blank=True, help_text="Each offer so far, as side:action.")
    declined_offer = models.CharField(
        max_length=20, blank=True, help_text="As side:action, until the next move, offer or result."
    )
    phrases = models.TextField(blank=True, help_text="What the players have said, as side:phrase.")
    winner = models.CharField(max_length=8, blank=True)
    reason = models.CharField(max_length=16, blank=True)
    correction = models.CharField(
        max_length=8, blank=True, help_text="The organiser's ruling, if it differs from how the game ended."
    )
    missed_limit = models.CharField(
        max_length=16, choices=Limit, blank=True, help_text="The time limit that ended the game, if one did."
    )

    number_in_series = models.PositiveIntegerField(default=1)
    number_in_pair = models.PositiveSmallIntegerField(
        default=0, help_text="1 for a ballot's first game, 2 for its return game, 0 without a ballot."
    )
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
    started_at = models.DateTimeField(null=True, blank=True)
    moved_at = models.DateTimeField(null=True, blank=True)
    finished_at = models.DateTimeField(null=True, blank=True)
    kept_until = models.DateTimeField(
        null=True, blank=True, help_text="Then it is deleted, if it has no account."
    )
    deadline = models.DateTimeField(null=True, blank=True, help_text="When the deadline job looks next.")

    # The columns as they were read, so that a commit writes only those that changed.
    stored_values: Mapping[str, Any] = {}

    class Meta:
        verbose_name_plural = "matches"
        indexes = [
            models.Index(
                fields=["deadline"], name="match_deadline", condition=models.Q(deadline__isnull=False)
            ),
            models.Index(
                fields=["kept_until"], name="match_kept_until", condition=models.Q(kept_until__isnull=False)
            ),
            models.Index(
                fields=["created_at"], name="match_unfinished", condition=models.Q(finished_at=None)
            ),
            models.Index(
                fields=["kind", "-created_at"],
                name="match_in_public",
                condition=models.Q(finished_at=None, source__in=PUBLIC_SOURCES),
            ),
            models.Index(fields=["started_at"], name="match_started"),
            models.Index(fields=["finished_at"], name="match_rated_finished", condition=models.Q(rated=True)),
            models.Index(
                fields=["challenged", "status"],
                name="match_challenged",
                condition=models.Q(challenged__isnull=False),
            ),
        ]

    def __str__(self) -> str:
        return self.id

    def save(self, *args: Any, **kwargs: Any) -> None:
        super().save(*args, **kwargs)
        self.stored_values = {}

    def get_absolute_url(self) -> str:
        return reverse("game", args=[self.id])

    @classmethod
    def from_db(cls, db: str | None, field_names: Collection[str], values: Collection[Any]) -> Self:
        match = super().from_db(db, field_names, values)
        match.stored_values = dict(zip(field_names, values, strict=True))
        return match

    def refresh_from_db(self, *args: Any, **kwargs: Any) -> None:
        super().refresh_from_db(*args, **kwargs)
        self.stored_values = {}
        if kwargs.get("fields") is None:
            self.__dict__.pop("state", None)
            self.__dict__.pop("seat", None)

    def changed_values(self) -> dict[str, Any]:
        """The columns that differ from what was read, by name. A deferred one has not changed."""
        held, stored = self.__dict__, self.stored_values
        return {
            name: held[name]
            for name in _COLUMNS
            if name in held and (name not in stored or stored[name] != held[name])
        }

    @cached_property
    def seat(self) -> dict[Side, Seat]:
        return {Side(seat.side): seat for seat in self.seats.all()}

    @cached_property
    def state(self) -> State:
        ruleset = Ruleset(self.ruleset)
        position = read_fen(self.fen, ruleset)
        seen, counts = tuple(self.seen.split()), tuple(map(int, self.ending_counts.split()))
        return State(ruleset, Draws(self.draws), position, self.quiet, seen, counts)

    def set_position(self, state: State, moves: Sequence[str]) -> None:
        """`state` is where `moves` lead from the start."""
        self.state, self.moves, self.declined_offer = state, " ".join(moves), ""
        self.fen, self.quiet, self.seen = state.fen, state.quiet, " ".join(state.seen)
        self.ending_counts = " ".join(map(str, state.ending_counts))

    @property
    def move_list(self) -> list[str]:
        return self.moves.split()

    @property
    def ply(self) -> int:
        return self.moves.count(" ") + 1 if self.moves else 0

    @property
    def opening_name(self) -> str | None:
        return openings.name_of(self.ruleset, self.start_fen, self.move_list)

    @property
    def both_have_moved(self) -> bool:
        """Each side has made a move of its own."""
        return self.ply >= self.opening_turns + 2

    @property
    def was_ended_by_ban(self) -> bool:
        """Once both have moved, nothing else aborts a game between people, outside a tournament."""
        is_of_two_people = self.source in (Source.INVITATION, Source.PAIRING)
        return self.reason == Reason.ABORTED and self.both_have_moved and is_of_two_people

    def turns_since_move_of(self, side: Side) -> int:
        """That side's last move, and the reply if there was one: what a takeback undoes."""
        return 2 if self.state.turn is side else 1

    @property
    def outcome(self) -> Outcome | None:
        if not self.reason:
            return None
        return Outcome(Side(self.winner) if self.winner else None, Reason(self.reason))

    @property
    def ai_side(self) -> Side | None:
        for side, seat in self.seat.items():
            if seat.ai_level:
                return side
        return None

    @property
    def is_online(self) -> bool:
        return self.kind != Kind.SCREEN

    @property
    def mode(self) -> Mode:
        return Mode.FRIEND if self.is_online else Mode.SCREEN

    @property
    def is_board_for_two(self) -> bool:
        return not self.is_online and self.ai_side is None

    @property
    def has_both_players(self) -> bool:
        return all(seat.ai_level or seat.owner.key for seat in self.seat.values())

    @property
    def challenger_side(self) -> Side:
        """Of an invitation or a challenge that has not been accepted."""
        return Side.RED if self.seat[Side.RED].owner.key else Side.BLACK

    @property
    def awaits_ai(self) -> bool:
        """The AI owes a move, or an answer to a draw offer."""
        if self.status != Status.PLAYING or self.ai_side is None:
            return False
        return self.state.turn is self.ai_side or bool(self.draw_offer)

    @property
    def is_person_against_bot(self) -> bool:
        """A player who has been challenged counts, though they have no seat yet."""
        seated = [seat.user for seat in self.seat.values() if seat.owner.key]
        return fair_play.is_mixed([*seated, self.challenged] if self.challenged else seated)

    def is_offered_next_game(self, side: Side) -> bool:
        return side.opponent in (self.rematch_offer, self.play_on_offer)

    def is_asked(self, side: Side) -> bool:
        """Whether a draw offer or a request for a takeback waits for this side's answer."""
        return side.opponent in (self.draw_offer, self.takeback_offer)

    def offer(self, action: str) -> str:
        """The side whose offer of this kind stands, if one does."""
        return str(getattr(self, f"{action}_offer"))

    def make_offer(self, action: str, side: Side) -> None:
        setattr(self, f"{action}_offer", side)
        self.declined_offer = ""
        if not self.is_board_for_two:
            self.offers_made = f"{self.offers_made} {side}:{action}".lstrip()

    def drop_offer(self, action: str) -> None:
        setattr(self, f"{action}_offer", "")

    def decline_offer(self, action: str) -> None:
        """Ends the offer, and remembers it for a maker who is not looking."""
        self.declined_offer = f"{self.offer(action)}:{action}"
        self.drop_offer(action)

    def declined_offer_of(self, side: Side) -> str:
        """Like `draw` or `play_on`; empty if this side's latest offer was not declined."""
        maker, _, action = self.declined_offer.partition(":")
        return action if maker == side else ""

    def sides_of(self, visitor: Visitor) -> list[Side]:
        return [side for side in SIDES if self.seat[side].owner == visitor] if visitor.key else []

    def points(self, side: Side) -> float:
        """The series score of the player in this seat, this game included once it is over."""
        return self.seat[side].series_points + self._points_won(side)

    def pair_points(self, side: Side) -> float:
        """The same, for the two games of a ballot."""
        return self.seat[side].pair_points + self._points_won(side)

    def _points_won(self, side: Side) -> float:
        if self.reason in ("", Reason.ABORTED):
            return 0
        return float(self.winner == side) if self.winner else 0.5

    def replay(self, turns: int | None = None) -> Game:
        game = Game(self.ruleset, self.draws, self.start_fen, self.start_quiet)
        for move in self.move_list[:turns]:
            game.play(move)
        return game


_COLUMNS = [field.attname for field in Match._meta.concrete_fields if not field.primary_key]
