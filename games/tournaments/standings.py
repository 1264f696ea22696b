"""Ranks players by points, then a tie-break, then the games between those still tied."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import combinations, groupby
from typing import NamedTuple


class Result(NamedTuple):
    """One game. A bye or a game against the AI has None for the other side."""

    red: int | None
    black: int | None
    red_points: float
    black_points: float


class Standing(NamedTuple):
    player: int
    rank: int
    points: float
    tie_break: float


# What one player has won from each opponent, and everyone's points.
TieBreak = Callable[[Mapping[int, float], Mapping[int, float]], float]


def buchholz(won_from: Mapping[int, float], points: Mapping[int, float]) -> float:
    return sum(points[opponent] for opponent in won_from)


def sonneborn_berger(won_from: Mapping[int, float], points: Mapping[int, float]) -> float:
    return sum(won * points[opponent] for opponent, won in won_from.items())


def rank(players: Sequence[int], results: Iterable[Result], tie_break: TieBreak) -> list[Standing]:
    """The best first. Those who share a rank stay in the order given."""
    points = dict.fromkeys(players, 0.0)
    won_from: dict[int, dict[int, float]] = {player: defaultdict(float) for player in players}
    for red, black, red_points, black_points in results:
        for player, opponent, won in ((red, black, red_points), (black, red, black_points)):
            if player is not None:
                points[player] += won
                if opponent is not None:
                    won_from[player][opponent] += won
    scores = {player: (points[player], tie_break(won_from[player], points)) for player in players}
    standings: list[Standing] = []
    for tied in _groups(players, scores):
        for equal in _by_their_games(tied, won_from):
            place = len(standings) + 1
            standings += [Standing(player, place, *scores[player]) for player in equal]
    return standings


def _by_their_games(tied: list[int], won_from: Mapping[int, Mapping[int, float]]) -> list[list[int]]:
    """Only if all of them have met each other. Any who are level even then are compared among themselves."""
    if not all(second in won_from[first] for first, second in combinations(tied, 2)):
        return [tied]
    scores = {player: (sum(won_from[player].get(other, 0) for other in tied),) for player in tied}
    groups = _groups(tied, scores)
    if len(groups) == 1:
        return groups
    return [equal for group in groups for equal in _by_their_games(group, won_from)]


def _groups(players: Sequence[int], scores: Mapping[int, tuple[float, ...]]) -> list[list[int]]:
    best_first = sorted(players, key=scores.__getitem__, reverse=True)
    return [list(group) for _, group in groupby(best_first, key=scores.__getitem__)]
