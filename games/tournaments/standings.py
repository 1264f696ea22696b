"""Ranks players by points, then a tie-break, then the games between those still tied."""

from collections import defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from itertools import combinations, groupby
from typing import NamedTuple

from games.engine import Side


class Result(NamedTuple):
    """A game as one of its players had it. A bye or a game against the AI has no opponent."""

    round: int
    opponent: int | None
    points: float
    is_forfeit: bool = False
    # None if no board was set up for it.
    side: Side | None = None

    @property
    def was_played(self) -> bool:
        return self.opponent is not None and not self.is_forfeit

    @property
    def was_missed(self) -> bool:
        return self.is_forfeit and not self.points


class Standing(NamedTuple):
    player: int
    rank: int
    points: float
    tie_break: float


# By player.
Results = Mapping[int, Sequence[Result]]
Scores = Mapping[int, float]
TieBreak = Callable[[Results, Scores], Scores]


def buchholz(results: Results, points: Scores, rounds: int, draw: float = 0.5) -> Scores:
    """The opponents' points, with unplayed rounds as in article 16 of FIDE's C.07.

    `draw` is the points for a drawn round.
    """

    def adjusted(player: int) -> float:
        """The rounds after a player left count as draws."""
        last = max((result.round for result in results[player] if not result.was_missed), default=0)
        forfeited = {result.round for result in results[player] if result.round > last}
        return points[player] + draw * (rounds - last - len(forfeited))

    worth = {player: adjusted(player) for player in results}

    def of_round(player: int, number: int) -> float:
        """An unplayed round counts as an opponent with the player's own points, up to a cap."""
        games = [result for result in results[player] if result.round == number]
        if not games or games[0].opponent is None:
            return min(points[player], draw * rounds)
        theirs = worth[games[0].opponent]
        return theirs if any(game.was_played for game in games) else min(points[player], theirs)

    return {player: sum(of_round(player, number) for number in range(1, rounds + 1)) for player in results}


def sonneborn_berger(results: Results, points: Scores) -> Scores:
    return {
        player: sum(result.points * points[result.opponent] for result in own if result.opponent is not None)
        for player, own in results.items()
    }


def rank(results: Results, tie_break: TieBreak, last: Collection[int] = ()) -> list[Standing]:
    """The best first, and then those in `last`. Those who share a rank stay in the order given."""
    points = {player: float(sum(result.points for result in own)) for player, own in results.items()}
    tie_breaks = tie_break(results, points)
    scores = {player: (player not in last, points[player], tie_breaks[player]) for player in results}
    standings: list[Standing] = []
    for tied in _groups(list(results), scores):
        for equal in _by_their_games(tied, {player: _won_from(results[player]) for player in tied}):
            place = len(standings) + 1
            standings += [Standing(one, place, points[one], float(tie_breaks[one])) for one in equal]
    return standings


def _won_from(results: Sequence[Result]) -> dict[int | None, float]:
    won: dict[int | None, float] = defaultdict(float)
    for result in results:
        won[result.opponent] += result.points
    return won


def _by_their_games(tied: list[int], won_from: Mapping[int, Mapping[int | None, float]]) -> list[list[int]]:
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
