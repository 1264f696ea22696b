"""A slow game's time. `games.apps` hands this class to `games.play.timing`."""

from datetime import datetime, timedelta

from django.utils import timezone

from accounts.identity.visitors import any_of
from games.correspondence import conditionals
from games.engine import Move, Side
from games.models import Holiday, Source, Status
from games.play.timing import Clocked

_MILLISECOND = timedelta(milliseconds=1)


class DaysPerMove(Clocked):
    """Each turn has the whole time, the first too. Only the deadline counts, and never who is there."""

    invitation_life = timedelta(days=7)
    offers_lapse = False

    def start_game(self, now: datetime) -> None:
        self._start_clock(now)

    def start_turn(self, now: datetime) -> None:
        super().start_turn(now)
        self._start_clock(now)

    def take_reply(self, played: Move) -> Move | None:
        return conditionals.take_reply(self.match, played)

    def claim(self) -> None:
        return None

    def holidays(self) -> dict[Side, datetime]:
        """A tournament cannot wait for one player."""
        match = self.match
        if match.source == Source.TOURNAMENT or match.status != Status.PLAYING:
            return {}
        sides = {seat.owner: side for side, seat in match.seat.items() if seat.owner.key}
        current = Holiday.objects.filter(any_of(sides), ends_at__gt=timezone.now()).order_by("ends_at")
        return {sides[holiday.owner]: holiday.ends_at for holiday in current if holiday.owner in sides}

    def follow_holiday(self, now: datetime) -> None:
        """The side to move has as much extra time as their holiday has left. Call it when that changes."""
        match, side = self.match, self.match.state.turn
        until = self.holidays().get(side)
        change = (until or now) - max(match.holiday_until or now, now)
        setattr(match, f"{side}_ms", getattr(match, f"{side}_ms") + change // _MILLISECOND)
        match.holiday_until = until

    def _start_clock(self, now: datetime) -> None:
        self.set_up()
        self.match.clock_since, self.match.holiday_until = now, None
        self.follow_holiday(now)

    def _has_turned_up(self, side: Side) -> bool:
        return True
