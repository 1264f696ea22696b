"""A tournament's standings, from its stored results. This alone reads every game."""

from datetime import datetime
from functools import lru_cache
from typing import NamedTuple

from games.tournaments import standings
from games.tournaments.models import Participation, Tournament


class Ranking(NamedTuple):
    standings: list[standings.Standing]
    ever_paired: frozenset[int]


def work_out(tournament: Tournament) -> Ranking:
    # Pairings first: an entry that has one is never deleted, so none can be missing below.
    so_far = tournament.pairings.filter(round__lte=tournament.round).order_by()
    games = list(so_far.values_list("red_id", "black_id", "red_points", "black_points"))
    paired = frozenset(player for game in games for player in game[:2] if player)
    listed = [
        entry_id
        for entry_id, status in tournament.entries.order_by("pk").values_list("pk", "status")
        if status != Participation.REMOVED or entry_id in paired
    ]
    results = (
        standings.Result(red, black, red_points, black_points or 0)
        for red, black, red_points, black_points in games
        if red_points is not None
    )
    tie_break = standings.buchholz if tournament.is_swiss else standings.sonneborn_berger
    return Ranking(standings.rank(listed, results, tie_break), paired)


def of(tournament: Tournament) -> Ranking:
    """Worked out once for each version. Inside `store.changing` the version is behind, so use `work_out`."""
    return _of_version(tournament, tournament.version, tournament.updated_at)


@lru_cache(64)
def _of_version(tournament: Tournament, version: int, updated_at: datetime) -> Ranking:
    """The time is part of the key because version numbers come again after a restore from backup."""
    return work_out(tournament)
