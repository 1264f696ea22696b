"""A slow game's time. `games.apps` hands this class to `games.play.timing`."""

from datetime import datetime, timedelta

from games.correspondence import conditionals
from games.engine import Move, Side
from games.play.timing import Clocked


class DaysPerMove(Clocked):
    """Each turn has the whole time, the first too. Only the deadline counts, and never who is there."""

    invitation_life = timedelta(days=7)
    offers_lapse = False

    def start_game(self, now: datetime) -> None:
        self.match.clock_since = now

    def start_turn(self, now: datetime) -> None:
        super().start_turn(now)
        self.match.clock_since = now

    def take_reply(self, played: Move) -> Move | None:
        return conditionals.take_reply(self.match, played)

    def claim(self) -> None:
        return None

    def _has_turned_up(self, side: Side) -> bool:
        return True
