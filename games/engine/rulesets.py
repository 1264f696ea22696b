"""The two choices that define a game: how kings move, and when it is drawn."""

from enum import StrEnum


class Ruleset(StrEnum):
    AMERICAN = "american"
    INTERNATIONAL = "international"

    @property
    def kings_fly(self) -> bool:
        return self is Ruleset.INTERNATIONAL


class Draws(StrEnum):
    STANDARD = "standard"
    TOURNAMENT = "tournament"
    NONE = "none"

    @property
    def quiet_limit(self) -> int | None:
        """How many quiet turns in a row draw the game."""
        return {Draws.STANDARD: 20, Draws.TOURNAMENT: 80}.get(self)
