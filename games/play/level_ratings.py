"""The rating of each AI level, and what the level counts as under standard draws.

Standard draws end many games that the stronger side would win. A level is therefore harder to beat under
them, and easier to draw with, so no one rating fits it against both weak and strong players.
"""

import math
from functools import partial

import numpy as np

from accounts.ratings.results import Ai
from games.engine import Draws

# From the gaps that benchmarks.ladder measures under tournament draws, with level 3 at 1500.
RATINGS = {
    "american": {1: 760, 2: 1040, 3: 1500, 4: 1950, 5: 2510},
    "international": {1: 760, 2: 1000, 3: 1500, 4: 1850, 5: 1980},
    "pool": {1: 760, 2: 990, 3: 1500, 4: 1870, 5: 2110},
    "russian": {1: 830, 2: 1040, 3: 1500, 4: 1860, 5: 2100},
    "brazilian": {1: 840, 2: 1030, 3: 1500, 4: 1860, 5: 2120},
    "italian": {1: 720, 2: 990, 3: 1500, 4: 1990, 5: 2570},
    "spanish": {1: 740, 2: 990, 3: 1500, 4: 1880, 5: 2180},
    "czech": {1: 730, 2: 1000, 3: 1500, 4: 1810, 5: 2050},
    "international-10": {1: 850, 2: 1120, 3: 1500, 4: 1880, 5: 3240},
}
# The higher level's score against the lower under standard draws, from benchmarks.ladder and
# benchmarks.match. In a pair that is not listed, it wins nearly every game under either rule.
STANDARD_SCORES = {
    "american": {(2, 1): 0.777, (3, 1): 0.945, (3, 2): 0.761, (4, 3): 0.786, (5, 3): 0.87, (5, 4): 0.575},
    "international": {
        (2, 1): 0.817,
        (3, 1): 0.985,
        (3, 2): 0.915,
        (4, 3): 0.903,
        (5, 3): 0.92,
        (5, 4): 0.638,
    },
}
# The levels that stand in for players. Level 5 scores so little more than level 4 that a few lucky games
# would be worth hundreds of points between them.
_YARDSTICKS = (1, 2, 3, 4)


def opponent(ruleset: str, draws: Draws, level: int | None) -> Ai | None:
    return Ai(RATINGS[ruleset][level], partial(counts_as, ruleset, draws, level)) if level else None


def counts_as(ruleset: str, draws: Draws, level: int, player_rating: float) -> float:
    """The opponent's rating at which Elo's formula expects what such a player scores against the level."""
    ratings = RATINGS[ruleset]
    if draws is not Draws.STANDARD:
        return ratings[level]
    strengths = [ratings[yardstick] for yardstick in _YARDSTICKS]
    scores = [_standard_score(ruleset, yardstick, level) for yardstick in _YARDSTICKS]
    strength = min(max(player_rating, strengths[0]), strengths[-1])
    score = float(np.interp(strength, strengths, scores))
    return strength - 400 * math.log10(score / (1 - score))


def _standard_score(ruleset: str, level: int, other: int) -> float:
    if level < other:
        return 1 - _standard_score(ruleset, other, level)
    gap = RATINGS[ruleset][level] - RATINGS[ruleset][other]
    return STANDARD_SCORES[ruleset].get((level, other), 1 / (1 + 10 ** (-gap / 400)))
