"""Every rule about time: clocks, deadlines, when a player may be claimed against, and credit for an outage.

There is one class for each kind of time control, and `of(match)` picks it. They change the match in memory;
the service that calls them commits it.
"""

from datetime import datetime, timedelta
from typing import NamedTuple

from django.db.models import F, Q

from accounts.ratings.fair_play import RATED_MOVE_LIMIT
from games.engine import Move, Outcome, Reason, Side
from games.engine.clock import Clock, TimeControl, read_time_control
from games.models import Kind, Limit, Match, Seat, Source, Status
from games.play import lag

# The time for each side's first move, where the players may not be there at all.
FIRST_MOVE_LIMITS: dict[str, timedelta] = {
    Source.PAIRING: timedelta(minutes=2),
    Source.TOURNAMENT: timedelta(minutes=3),
}
# Here, missing a first move loses the game. Elsewhere it aborts it.
FORFEITS = {Source.TOURNAMENT}
# With no clock, the time for a move after which the opponent may claim, even against a connected player.
IDLE_LIMITS: dict[str, timedelta] = {Source.PAIRING: timedelta(minutes=3)}
# After this, the deadline job starts an AI turn that no socket has started.
AI_TURN_CHECK = timedelta(seconds=5)
# Added to an outage. A page waits up to two seconds between its tries, and then needs two round trips.
RECONNECTING = timedelta(seconds=5)


class Deadline(NamedTuple):
    at: datetime
    limit: Limit


class Timing:
    """A game with no clock, and the rules that every time control shares."""

    invitation_life = timedelta(hours=24)
    # Whether an offer of a next game lapses when its maker leaves.
    offers_lapse = True
    # How long a player may be disconnected on their own turn.
    away_limit = timedelta(minutes=15)

    def __init__(self, match: Match) -> None:
        self.match = match

    @property
    def clock(self) -> Clock | None:
        return None

    def set_up(self) -> None:
        """For a new match."""

    def start_game(self, now: datetime) -> None:
        """Call once both seats are taken."""

    def start_turn(self, now: datetime) -> None:
        """Call once the match has its new position, after a move or a takeback."""
        self.match.moved_at, self.match.outage_credit = now, timedelta()

    def end_turn(self, now: datetime) -> None:
        """Call just before a move is made."""

    def take_reply(self, played: Move) -> Move | None:
        """Call after a move. The answer that the opponent left for it, which costs them no time."""
        return None

    def undo_turns(self, count: int) -> None:
        """Call just before that many turns are taken back."""

    def stop(self, now: datetime) -> None:
        """Call when the game ends."""

    def credit_stalls(self, total: timedelta) -> None:
        """The server has stalled for this long in all during this turn. Only a clock gets it back."""

    def give_time(self, side: Side, milliseconds: int) -> None:
        raise NotImplementedError

    def holidays(self) -> dict[Side, datetime]:
        """When each player who is on holiday will be back."""
        return {}

    def grace(self) -> timedelta:
        """How long to wait, after the deadline, for a move that may have been sent before it."""
        return timedelta()

    def deadline(self) -> Deadline | None:
        """When the game ends by itself, unless someone moves. The AI never runs out of time."""
        match = self.match
        if match.status == Status.WAITING:
            return Deadline(match.created_at + self.invitation_life, Limit.INVITATION)
        if match.status == Status.OVER or match.awaits_ai:
            return None
        return self._move_deadline()

    def next_check(self) -> datetime | None:
        """When the deadline job must look at the match."""
        if self.match.awaits_ai:
            return self.match.updated_at + AI_TURN_CHECK
        deadline = self.deadline()
        return deadline.at + self.grace() if deadline else None

    def outcome_at_deadline(self, limit: Limit) -> Outcome:
        winner = self.match.state.turn.opponent
        if self.match.both_have_moved:
            return Outcome(winner, Reason.TIMEOUT if limit is Limit.CLOCK else Reason.ABANDONED)
        if self.match.source in FORFEITS and winner not in self.absentees():
            return Outcome(winner, Reason.FORFEIT)
        return Outcome(None, Reason.ABORTED)

    def absentees(self) -> set[Side]:
        """The side whose first move is awaited, and the other too if it has not even opened a live game."""
        if self.match.both_have_moved:
            return set()
        late = self.match.state.turn
        return {late} if self._has_turned_up(late.opponent) else set(Side)

    def claim(self) -> Deadline | None:
        """From when the opponent may claim the game against the side to move."""
        match = self.match
        if not (match.is_online and match.status == Status.PLAYING and match.both_have_moved):
            return None
        deadlines, seat = [], match.seat[match.state.turn]
        if not seat.present:
            away_since = max(filter(None, (match.moved_at, seat.left_at)))
            deadlines.append(Deadline(away_since + self.away_limit, Limit.AWAY))
        if not match.time_control and match.source in IDLE_LIMITS:
            deadlines.append(Deadline(self._turn_start() + IDLE_LIMITS[match.source], Limit.IDLE))
        return min(deadlines, default=None)

    def _has_turned_up(self, side: Side) -> bool:
        """For the side that is not to move."""
        seat = self.match.seat[side]
        return self.match.ply > self.match.opening_turns or seat.present or seat.presence_changes > 0

    def _move_deadline(self) -> Deadline | None:
        match = self.match
        if not match.both_have_moved and match.source in FIRST_MOVE_LIMITS:
            return Deadline(self._turn_start() + FIRST_MOVE_LIMITS[match.source], Limit.FIRST_MOVE)
        # A bot would wait for ever for someone who has walked away.
        has_limit = match.rated or (match.has_bot and match.is_online)
        return Deadline(self._turn_start() + RATED_MOVE_LIMIT, Limit.DAY) if has_limit else None

    def _turn_start(self) -> datetime:
        """Moved forward by any outage since."""
        match = self.match
        credit: timedelta = match.outage_credit
        return (match.moved_at or match.started_at or match.created_at) + credit


class Clocked(Timing):
    """What the time controls with a clock share."""

    @property
    def clock(self) -> Clock:
        match = self.match
        running = match.state.turn if match.clock_since else None
        return Clock(match.red_ms, match.black_ms, running, match.clock_since)

    def set_up(self) -> None:
        self._store(read_time_control(self.match.time_control).new_clock())

    def stop(self, now: datetime) -> None:
        self._store(self.clock.stopped(now))

    def _move_deadline(self) -> Deadline | None:
        falls_at = self.clock.falls_at
        return Deadline(falls_at, Limit.CLOCK) if falls_at else super()._move_deadline()

    def _store(self, clock: Clock) -> None:
        self.match.red_ms, self.match.black_ms, self.match.clock_since = clock.red, clock.black, clock.since


class Fischer(Clocked):
    """Minutes for the game, and seconds added after each move. The clock starts once both have moved."""

    away_limit = timedelta(minutes=2)
    _stays_paused = False

    def start_turn(self, now: datetime) -> None:
        super().start_turn(now)
        if self.match.both_have_moved and not self._stays_paused:
            self._store(self.clock.started(self.match.state.turn, now))

    def end_turn(self, now: datetime) -> None:
        match = self.match
        # Only the player's own move ends a pause.
        self._stays_paused = not match.clock_since and match.both_have_moved and match.awaits_ai
        match.clock_history = f"{match.clock_history} {self._banked()[match.state.turn]}".lstrip()
        self._store(self.clock.stopped(now, TimeControl.parse(match.time_control).increment))

    def undo_turns(self, count: int) -> None:
        """Both clocks go back to what they showed when the earlier position arose."""
        banked, history = self._banked(), self.match.clock_history.split()
        mover = self.match.state.turn
        for milliseconds in reversed(history[-count:]):
            mover = mover.opponent
            banked[mover] = int(milliseconds)
        self.match.clock_history = " ".join(history[:-count])
        self._store(Clock(banked[Side.RED], banked[Side.BLACK]))

    def credit_stalls(self, total: timedelta) -> None:
        match = self.match
        owed = total - match.outage_credit
        if match.clock_since and owed > timedelta():
            match.clock_since += owed
            match.outage_credit = total

    def give_time(self, side: Side, milliseconds: int) -> None:
        """Also in the history, so that a takeback keeps it, and it is not read as a quick move."""
        banked, history = self._banked(), list(map(int, self.match.clock_history.split()))
        banked[side] += milliseconds
        for index in range(len(history) - (2 if side is self.match.state.turn else 1), -1, -2):
            history[index] += milliseconds
        self.match.red_ms, self.match.black_ms = banked[Side.RED], banked[Side.BLACK]
        self.match.clock_history = " ".join(map(str, history))

    def grace(self) -> timedelta:
        return lag.grace(self.match) if self.match.clock_since else timedelta()

    def _banked(self) -> dict[Side, int]:
        """Each side's milliseconds as this turn began."""
        return {Side.RED: self.match.red_ms, Side.BLACK: self.match.black_ms}


# For a kind of game that keeps its own time.
BY_KIND: dict[str, type[Timing]] = {}


def of(match: Match) -> Timing:
    return BY_KIND.get(match.kind, Fischer if match.time_control else Timing)(match)


def credit_outage(outage: timedelta, now: datetime) -> None:
    """Give an outage back to every game that time can decide, and restart the time of those who are away."""
    credit = outage + RECONNECTING
    playing = Match.objects.filter(finished_at=None, status=Status.PLAYING)
    has_a_limit = Q(deadline__isnull=False) | Q(source__in=list(IDLE_LIMITS))
    playing.filter(has_a_limit).exclude(kind=Kind.SCREEN, rated=False, time_control="").update(
        outage_credit=F("outage_credit") + credit,
        clock_since=F("clock_since") + credit,
        deadline=F("deadline") + credit,
        version=F("version") + 1,
    )
    away = Seat.objects.filter(match__in=playing.filter(kind=Kind.LIVE), present=False)
    away.update(left_at=now, presence_changes=F("presence_changes") + 1)
