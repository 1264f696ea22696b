"""A match's score, and the sequential test that says when it has gone on long enough."""

import math
import statistics
from dataclasses import dataclass, field

# For a 5% chance of each wrong verdict.
_ENOUGH_EVIDENCE = math.log(0.95 / 0.05)
# With fewer, the variance is too rough to trust.
_FEWEST_PAIRS = 50


def score_of(rating_gap: float) -> float:
    return 1 / (1 + 10 ** (-rating_gap / 400))


@dataclass
class Tally:
    """From the first player's side. Games come in pairs: one opening, with each colour."""

    points: list[float] = field(default_factory=list)
    thinking: tuple[list[float], list[float]] = field(default_factory=lambda: ([], []))

    def add(self, other: "Tally") -> None:
        self.points += other.points
        for times, more in zip(self.thinking, other.thinking, strict=True):
            times.append(statistics.fmean(more or [0]))

    @property
    def pairs(self) -> list[float]:
        """The two games of an opening are not independent, so the statistics go by pairs."""
        return [(a + b) / 2 for a, b in zip(self.points[::2], self.points[1::2], strict=True)]

    @property
    def score(self) -> float:
        return statistics.fmean(self.points)

    @property
    def margin(self) -> float:
        """Of the score, at 95%."""
        pairs = self.pairs
        return 1.96 * statistics.stdev(pairs) / math.sqrt(len(pairs)) if len(pairs) > 1 else 1

    @property
    def rating_gap(self) -> float:
        if self.score in (0, 1):
            return math.copysign(math.inf, self.score - 0.5)
        return 400 * math.log10(self.score / (1 - self.score))

    def log_likelihood_ratio(self, low: float, high: float) -> float:
        """That the first player is `high` Elo ahead rather than `low`, by the normal approximation."""
        pairs, worse, better = self.pairs, score_of(low), score_of(high)
        if len(pairs) < _FEWEST_PAIRS or not (variance := statistics.pvariance(pairs)):
            return 0
        return len(pairs) * (better - worse) * (2 * self.score - worse - better) / (2 * variance)

    def verdict(self, low: float, high: float) -> str | None:
        """The sequential probability ratio test (SPRT). None until it can tell."""
        ratio = self.log_likelihood_ratio(low, high)
        if abs(ratio) < _ENOUGH_EVIDENCE:
            return None
        return "passed" if ratio > 0 else "failed"

    def __str__(self) -> str:
        wins, draws, losses = (self.points.count(points) for points in (1, 0.5, 0))
        first, second = (1000 * statistics.fmean(times or [0]) for times in self.thinking)
        return (
            f"+{wins} ={draws} -{losses}  {self.score:.1%} ± {self.margin:.1%}  {self.rating_gap:+.0f} Elo  "
            f"({first:.1f} and {second:.1f} ms for a move that is not forced)"
        )
