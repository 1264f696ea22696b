"""Whether a player's games are enough like the engine's to show to staff. It is a CUSUM test."""

from collections.abc import Iterable
from typing import NamedTuple

from games.ai.builds import build_of
from games.desk.signs.grades import Tally
from games.engine import Ruleset


class Weights(NamedTuple):
    found: int
    other: int
    mistake: int


OWN_WEIGHTS = Weights(7, -1, -8)
# There level 4 finds the engine's move more often, and also makes more mistakes.
NATIONAL_WEIGHTS = Weights(5, 0, -14)
FLAG_POINTS = 42
GAMES_KEPT = 40


def points(game: Tally, ruleset: Ruleset) -> int:
    weights = NATIONAL_WEIGHTS if build_of(ruleset).is_national else OWN_WEIGHTS
    others = game.choices - game.found - game.mistakes
    return weights.found * game.found + weights.other * others + weights.mistake * game.mistakes


def is_suspect(points_of_games: Iterable[int]) -> bool:
    """Whether any run of these games has enough points, so that honest games around it hide nothing."""
    total = 0
    for gained in points_of_games:
        total = max(0, total + gained)
        if total >= FLAG_POINTS:
            return True
    return False
