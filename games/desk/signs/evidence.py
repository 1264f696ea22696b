"""What staff are shown of a player's examined games."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median
from typing import NamedTuple

from games.desk.models import Examination
from games.desk.signs import suspicion

# With fewer, a share is mostly luck.
ENOUGH_CHOICES = 50
_OTHERS_GAMES = 500


class Shares(NamedTuple):
    """In percent of the real choices."""

    found: int
    mistakes: int


# In American games, from `benchmarks.engine_help`.
USUAL = {
    "copy": Shares(28, 8),
    "champion": Shares(24, 21),
    "level_4": Shares(9, 23),
    "level_2": Shares(3, 72),
}


@dataclass(frozen=True)
class Totals:
    games: Sequence[Examination]

    @property
    def choices(self) -> int:
        return self._sum("choices")

    @property
    def is_enough(self) -> bool:
        return self.choices >= ENOUGH_CHOICES

    @property
    def shares(self) -> Shares:
        return Shares(self._percent("found", "choices"), self._percent("mistakes", "choices"))

    @property
    def timed_games(self) -> int:
        return sum(game.timed_moves > 0 for game in self.games)

    @property
    def even_percent(self) -> int:
        return self._percent("even_moves", "timed_moves")

    @property
    def median_seconds(self) -> float:
        return median(game.median_ms for game in self.games if game.timed_moves) / 1000

    def _sum(self, field: str) -> int:
        return sum(getattr(game, field) for game in self.games)

    def _percent(self, part: str, whole: str) -> int:
        return round(100 * self._sum(part) / max(1, self._sum(whole)))


@dataclass(frozen=True)
class Evidence:
    own: Totals
    # The latest examined games of other players, which are this site's only measure of people.
    others: Totals
    usual = USUAL

    @property
    def is_suspect(self) -> bool:
        return suspicion.is_suspect(game.points for game in reversed(self.own.games))


def of(user_id: int) -> Evidence | None:
    done = Examination.objects.filter(is_done=True)
    own = list(done.filter(player_id=user_id).select_related("match").order_by("-match__finished_at"))
    if not own:
        return None
    others = done.exclude(player_id=user_id).order_by("-id")[:_OTHERS_GAMES]
    return Evidence(Totals(own), Totals(list(others)))
