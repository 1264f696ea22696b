"""The leaderboard's rows: its players, with the AI's levels among them at their fixed ratings."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.core.paginator import Page

from accounts.models import Rating
from accounts.ratings.ladder import Ladder, rounded
from games.ladder.opponents import Opponent
from games.play.level_ratings import RATINGS

# If none of this many players above takes challenges, the next rival is a level.
_RIVALS_TRIED = 10


@dataclass(frozen=True)
class Rung:
    """It has either a `player` or an `opponent`. Only an established player has a `rank`."""

    rating: int
    player: Rating | None = None
    opponent: Opponent | None = None
    rank: int | None = None

    @classmethod
    def of(cls, player: Rating, rank: int | None = None) -> "Rung":
        return cls(rounded(player.rating), player, rank=rank)


def of_levels(ruleset: str, opponents: Iterable[Opponent]) -> list[Rung]:
    """From the weakest."""
    return [Rung(RATINGS[ruleset][opponent.level], opponent=opponent) for opponent in opponents]


def on_page(
    ladder: Ladder, page: Page[Rating], levels: list[Rung], own: Rung | None
) -> tuple[list[Rung], list[Rung]]:
    """The rungs, and the provisional players who wait below them. `own` is a rung on every page."""
    players = [Rung.of(one, rank) for rank, one in ladder.ranked(page.object_list, page.start_index())]
    if page.has_previous():
        before = ladder[page.start_index() - 2 : page.start_index() - 1]
        levels = [level for level in levels if all(_stands_above(one, level) for one in before)]
    if page.has_next():
        levels = [level for level in levels if not all(_stands_above(one, level) for one in page)]
    rungs = [*(rung for rung in players if rung.rank), *levels]
    if own and not any(rung.player == own.player for rung in rungs):
        rungs.append(own)
    provisional = [rung for rung in players if not rung.rank and rung != own]
    return sorted(rungs, key=lambda rung: (-rung.rating, bool(rung.opponent))), provisional


def _stands_above(player: Rating, level: Rung) -> bool:
    return not player.provisional and rounded(player.rating) >= level.rating


def next_rival(ladder: Ladder, levels: list[Rung], own: Rating | None) -> Rung | None:
    """The nearest above who can be played. With no rating, it is the first level not yet beaten."""
    if not own:
        return next((level for level in levels if level.opponent and not level.opponent.earned), levels[-1])
    players = [Rung.of(one) for one in ladder.next_above(own, _RIVALS_TRIED) if one.user.takes_challenges]
    above = [*players, *(level for level in levels if level.rating > rounded(own.rating))]
    return min(above, key=lambda rung: rung.rating, default=None)
