from dataclasses import dataclass


@dataclass(frozen=True)
class Round:
    """Players are known by their ids."""

    # Red, then Black. The first is the top board.
    boards: list[tuple[int, int]]
    bye: int | None
