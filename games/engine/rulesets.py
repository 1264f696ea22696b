"""The two choices that define a game: how kings move, and when it is drawn."""

from enum import StrEnum

from games.engine.board import Side


class Ruleset(StrEnum):
    AMERICAN = "american"
    INTERNATIONAL = "international"

    @property
    def kings_fly(self) -> bool:
        return self is Ruleset.INTERNATIONAL

    def colour(self, side: Side) -> str:
        return side.value


class Draws(StrEnum):
    STANDARD = "standard"
    TOURNAMENT = "tournament"
    NONE = "none"

    @property
    def quiet_limit(self) -> int | None:
        """How many quiet turns in a row draw the game."""
        return {Draws.STANDARD: 20, Draws.TOURNAMENT: 80}.get(self)
