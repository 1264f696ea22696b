"""Whether a player's games are enough like the engine's to show to staff. It is a CUSUM test."""

from collections.abc import Iterable

from games.desk.signs.grades import Tally

FOUND_POINTS, OTHER_POINTS, MISTAKE_POINTS = 7, -1, -8
FLAG_POINTS = 42
GAMES_KEPT = 40


def points(game: Tally) -> int:
    others = game.choices - game.found - game.mistakes
    return FOUND_POINTS * game.found + OTHER_POINTS * others + MISTAKE_POINTS * game.mistakes


def is_suspect(points_of_games: Iterable[int]) -> bool:
    """Whether any run of these games has enough points, so that honest games around it hide nothing."""
    total = 0
    for gained in points_of_games:
        total = max(0, total + gained)
        if total >= FLAG_POINTS:
            return True
    return False
