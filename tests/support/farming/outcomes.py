"""How a game ends when both sides try, in American rules.

A strength is a rating under tournament draws. The counts are the higher level's wins, draws and losses in
`python -m benchmarks.match HIGHER LOWER --draws RULE`. Measure them again when the levels change.
"""

from bisect import bisect

from games.engine import Draws

STRENGTHS = {1: 760, 2: 1040, 3: 1500, 4: 1950, 5: 2510}

TOURNAMENT_GAMES = {(3, 2): (556, 54, 14), (3, 3): (29, 140, 31)}
# Against levels 2 and 3, level 5 had 0.05 seconds a move.
STANDARD_GAMES = {
    (2, 1): (396, 178, 50),
    (2, 2): (49, 101, 50),
    (3, 1): (178, 22, 0),
    (3, 2): (331, 288, 5),
    (3, 3): (4, 192, 4),
    (4, 1): (200, 0, 0),
    (4, 2): (200, 0, 0),
    (4, 3): (357, 267, 0),
    (4, 4): (1, 197, 2),
    (5, 2): (20, 0, 0),
    (5, 3): (37, 13, 0),
    (5, 4): (6, 34, 0),
}

Chances = tuple[float, float, float]


def between(strength: float, other: float) -> Chances:
    """Of a win, a draw and a loss under tournament draws: Elo's score, with the levels' share of draws."""
    score = 1 / (1 + 10 ** ((other - strength) / 400))
    games = TOURNAMENT_GAMES.values()
    underdogs_points_from_draws = sum(d / 2 for _, d, _ in games) / sum(
        min(w, x) + d / 2 for w, d, x in games
    )
    draw = 2 * min(score, 1 - score) * underdogs_points_from_draws
    return score - draw / 2, draw, 1 - score - draw / 2


def against_level(strength: float, level: int, draws: Draws) -> Chances:
    """Under standard draws, a player does as a blend of the two levels that they stand between."""
    if draws is Draws.TOURNAMENT:
        return between(strength, STRENGTHS[level])
    below = bisect(list(STRENGTHS.values()), strength)
    share = (strength - STRENGTHS[below]) / (STRENGTHS[below + 1] - STRENGTHS[below])
    low, high = _measured(below, level), _measured(below + 1, level)
    win, draw, loss = (a + share * (b - a) for a, b in zip(low, high, strict=True))
    return win, draw, loss


def _measured(level: int, other: int) -> list[float]:
    counts = STANDARD_GAMES[level, other] if level >= other else STANDARD_GAMES[other, level][::-1]
    return [count / sum(counts) for count in counts]
