"""The five opponents as one visitor sees them, and which of them to play next."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.templatetags.static import static
from django.utils.translation import gettext

from games.ai.levels import LEVELS
from games.models import Star, StarKind


@dataclass(frozen=True)
class Opponent:
    level: int
    # The kinds of star that the visitor has earned from it.
    earned: tuple[StarKind, ...] = ()

    @property
    def face(self) -> str:
        return static(f"img/opponents/{self.level}.svg")

    @property
    def character(self) -> str:
        return gettext(LEVELS[self.level].name)

    @property
    def title(self) -> str:
        return gettext("Level {number}, {character}").format(number=self.level, character=self.character)

    @property
    def summary(self) -> str:
        return gettext(LEVELS[self.level].summary)

    @property
    def stars(self) -> list[tuple[StarKind, bool]]:
        return [(kind, kind in self.earned) for kind in StarKind]


def ladder(stars: Sequence[Star]) -> list[Opponent]:
    held = {(star.level, star.kind) for star in stars}
    return [Opponent(level, tuple(kind for kind in StarKind if (level, kind) in held)) for level in LEVELS]


def next_level(stars: Sequence[Star], chosen: int, chosen_at: float) -> int:
    """The player's own choice stands until they earn a star. Then comes the next level that is unbeaten."""
    newer = [star.level for star in stars if star.earned_at.timestamp() > chosen_at]
    if not newer:
        return chosen
    beaten = {star.level for star in stars}
    unbeaten = [level for level in LEVELS if level > max(newer) and level not in beaten]
    return max(chosen, min(unbeaten, default=max(newer)))
