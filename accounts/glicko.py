"""Glicko-2, after Mark Glickman's "Example of the Glicko-2 system". Pure arithmetic."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

TAU = 0.75
PERIODS_A_DAY = 0.21436
MIN_DEVIATION = 50.0
MAX_DEVIATION = 350.0
PROVISIONAL_DEVIATION = 110.0

_SCALE = 173.7178
_TOLERANCE = 1e-6


@dataclass(frozen=True)
class Glicko:
    rating: float = 1500.0
    deviation: float = MAX_DEVIATION
    volatility: float = 0.06

    @property
    def provisional(self) -> bool:
        return self.deviation >= PROVISIONAL_DEVIATION

    @property
    def days_until_provisional(self) -> float:
        return max(0, PROVISIONAL_DEVIATION**2 - self.deviation**2) / self._variance_a_day

    def idle_for(self, days: float) -> "Glicko":
        grown = math.sqrt(self.deviation**2 + self._variance_a_day * max(0, days))
        return replace(self, deviation=min(grown, MAX_DEVIATION))

    @property
    def _variance_a_day(self) -> float:
        return (self.volatility * _SCALE) ** 2 * PERIODS_A_DAY


def rate(
    player: Glicko,
    games: Sequence[tuple[Glicko, float]],
    *,
    periods: float = 1,
    slope: float = 1,
    tau: float = TAU,
) -> Glicko:
    """The rating after `games`, each an opponent and a score of 1, 0.5 or 0.

    The paper lets one period pass. The site rates each game as it ends, with `periods=0`,
    having counted the real time with `idle_for`.

    `slope` is how fast the expected score rises with the player's rating, as a share of Elo's rate.
    A game with a gentler slope says less about the player, so the deviation falls by less.
    """
    information, surprise = 0.0, 0.0
    for opponent, score in games:
        weight = 1 / math.sqrt(1 + 3 * (opponent.deviation / _SCALE / math.pi) ** 2)
        expected = 1 / (1 + math.exp(weight * (opponent.rating - player.rating) / _SCALE))
        information += slope * weight**2 * expected * (1 - expected)
        surprise += weight * (score - expected)
    phi = player.deviation / _SCALE
    volatility = _new_volatility(phi, player.volatility, 1 / information, surprise / information, tau)
    new_phi = 1 / math.sqrt(1 / (phi**2 + periods * volatility**2) + information)
    deviation = min(max(new_phi * _SCALE, MIN_DEVIATION), MAX_DEVIATION)
    return Glicko(player.rating + _SCALE * new_phi**2 * surprise, deviation, volatility)


def _new_volatility(phi: float, sigma: float, variance: float, delta: float, tau: float) -> float:
    """The paper's step 5: a root found by the Illinois method."""
    origin = math.log(sigma**2)

    def slope(x: float) -> float:
        spread = phi**2 + variance + math.exp(x)
        return math.exp(x) * (delta**2 - spread) / (2 * spread**2) - (x - origin) / tau**2

    if delta**2 > phi**2 + variance:
        b = math.log(delta**2 - phi**2 - variance)
    else:
        b = origin - tau
        while slope(b) < 0:
            b -= tau
    a, at_a, at_b = origin, slope(origin), slope(b)
    while abs(b - a) > _TOLERANCE:
        c = a + (a - b) * at_a / (at_b - at_a)
        at_c = slope(c)
        a, at_a = (b, at_b) if at_c * at_b <= 0 else (a, at_a / 2)
        b, at_b = c, at_c
    return math.exp(a / 2)
