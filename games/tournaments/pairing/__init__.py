"""Who meets whom in a round. Nothing here knows of Django."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Round:
    """Players are known by their ids."""

    # On each, the first mover and then the second. The top board comes first.
    boards: list[tuple[int, int]]
    bye: int | None
