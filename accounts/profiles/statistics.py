"""A player's record, worked out from their results."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime

from django.db.models import Count, Window
from django.db.models.functions import RowNumber

from accounts.glicko import Glicko
from accounts.models import Rating, User, Verdict

CHART_GAMES = 200
CHART_WIDTH, CHART_HEIGHT = 600, 150


@dataclass
class Record:
    overall: Counter[str] = field(default_factory=Counter)
    # The count of each verdict, for each ruleset, side and opponent's AI level.
    groups: defaultdict[tuple[str, str, int | None], Counter[str]] = field(
        default_factory=lambda: defaultdict(Counter)
    )
    current_streak: int = 0
    best_streak: int = 0
    highest_level_beaten: int = 0


def record_of(user: User) -> Record:
    record = Record()
    results = user.results.counted()
    groups = results.values_list("ruleset", "color", "ai_level", "verdict", "assisted").annotate(Count("id"))
    for ruleset, color, level, verdict, assisted, games in groups:
        record.overall[verdict] += games
        record.groups[ruleset, color, level][verdict] += games
        if level and verdict == Verdict.WIN and not assisted:
            record.highest_level_beaten = max(record.highest_level_beaten, level)

    unassisted = results.filter(assisted=False).order_by("finished_at", "id")
    for verdict in unassisted.values_list("verdict", flat=True):
        record.current_streak = record.current_streak + 1 if verdict == Verdict.WIN else 0
        record.best_streak = max(record.best_streak, record.current_streak)
    return record


def score_against(user: User, opponent: User) -> Counter[str]:
    """The count of each verdict, from `user`'s side."""
    results = user.results.counted().filter(opponent=opponent)
    return Counter(dict(results.values_list("verdict").annotate(Count("id"))))


@dataclass(frozen=True)
class Chart:
    """A rating after each of the latest games, as the points of an SVG line."""

    points: str
    low: int
    high: int
    since: datetime
    until: datetime


def charts_of(user: User, ratings: Iterable[Rating]) -> dict[str, Chart]:
    """For each ruleset in which the player has a rated game."""
    age = Window(RowNumber(), partition_by="ruleset", order_by=("-finished_at", "-id"))
    rated = user.results.filter(rating__isnull=False)
    latest = rated.alias(age=age).filter(age__lte=CHART_GAMES).order_by("finished_at", "id")
    games: defaultdict[str, list[tuple[datetime, float]]] = defaultdict(list)
    for ruleset, finished_at, rating in latest.values_list("ruleset", "finished_at", "rating"):
        games[ruleset].append((finished_at, rating or 0))
    for present in ratings:
        played = games.get(present.ruleset)
        # A refund moves a rating without a game.
        if played and round(played[-1][1]) != round(present.rating):
            played.append((played[-1][0], present.rating))
    return {ruleset: _chart(played) for ruleset, played in games.items()}


def _chart(games: list[tuple[datetime, float]]) -> Chart:
    ratings = [rating for _, rating in games]
    if len(games) < CHART_GAMES:
        ratings.insert(0, Glicko.rating)
    low, high = round(min(ratings)), round(max(ratings))
    across, down = CHART_WIDTH / (len(ratings) - 1), CHART_HEIGHT / max(high - low, 1)
    points = " ".join(
        f"{across * index:.1f},{down * (high - rating):.1f}" for index, rating in enumerate(ratings)
    )
    return Chart(points, low, high, games[0][0], games[-1][0])
