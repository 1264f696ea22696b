"""A player's record, worked out from their results."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from datetime import datetime

from django.db.models import Count

from accounts.glicko import Glicko
from accounts.models import User, Verdict

CHART_GAMES = 200
CHART_WIDTH, CHART_HEIGHT = 600, 150


@dataclass
class Record:
    overall: Counter[str] = field(default_factory=Counter)
    # Rows of the table: a label, and the count of each verdict.
    breakdown: list[tuple[str, Counter[str]]] = field(default_factory=list)
    current_streak: int = 0
    best_streak: int = 0
    highest_level_beaten: int = 0


def record_of(user: User) -> Record:
    record = Record()
    rows: defaultdict[tuple[int, str], Counter[str]] = defaultdict(Counter)
    results = user.results.counted()
    groups = results.values_list("ruleset", "color", "ai_level", "verdict", "assisted").annotate(Count("id"))
    for ruleset, color, level, verdict, assisted, games in groups:
        record.overall[verdict] += games
        against = (2, f"Against level {level}") if level else (3, "Against people")
        for row in ((0, ruleset.title()), (1, f"As {color.title()}"), against):
            rows[row][verdict] += games
        if level and verdict == Verdict.WIN and not assisted:
            record.highest_level_beaten = max(record.highest_level_beaten, level)
    record.breakdown = [(label, tally) for (_, label), tally in sorted(rows.items())]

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


def chart_of(user: User, ruleset: str) -> Chart | None:
    rated = user.results.filter(ruleset=ruleset, rating__isnull=False).order_by("-finished_at", "-id")
    games = list(rated.values_list("finished_at", "rating")[:CHART_GAMES])[::-1]
    if not games:
        return None
    ratings: list[float] = [rating or 0 for _, rating in games]
    if len(games) < CHART_GAMES:
        ratings.insert(0, Glicko.rating)
    low, high = round(min(ratings)), round(max(ratings))
    across, down = CHART_WIDTH / (len(ratings) - 1), CHART_HEIGHT / max(high - low, 1)
    points = " ".join(
        f"{across * index:.1f},{down * (high - rating):.1f}" for index, rating in enumerate(ratings)
    )
    return Chart(points, low, high, games[0][0], games[-1][0])
