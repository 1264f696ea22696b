"""How long a search goes on, and what it knows."""

import math
import threading
from dataclasses import dataclass, field
from numbers import Integral, Real
from pathlib import Path

from games.ai.parallel import MOST_THREADS
from games.ai.tablebase.material import MOST_PIECES
from games.ai.tuning import Tuning


def require_count(name: str, count: object, most: float = math.inf) -> None:
    if not isinstance(count, Integral) or not 1 <= int(count) <= most:
        span = "from 1 up" if most == math.inf else f"from 1 to {most}"
        raise ValueError(f"{name} must be a whole number {span}, not {count!r}.")


@dataclass(frozen=True)
class Limit:
    """The search stops at the first of these that it reaches."""

    nodes: int | None = None
    depth: int | None = None
    seconds: float | None = None
    # Another thread may set it. It serves one search, which sets it too when it ends.
    stop: threading.Event | None = None

    def __post_init__(self) -> None:
        if all(limit is None for limit in vars(self).values()):
            raise ValueError("A search needs a limit: nodes, depth or seconds.")
        for name, count in (("nodes", self.nodes), ("depth", self.depth)):
            if count is not None:
                require_count(name, count)
        seconds = self.seconds
        if seconds is not None and not (isinstance(seconds, Real) and 0 < seconds < threading.TIMEOUT_MAX):
            raise ValueError(f"seconds must be a positive number, not {seconds!r}.")

    @property
    def is_timed(self) -> bool:
        """So that the search could never be repeated exactly."""
        return bool(self.seconds or self.stop)


@dataclass(frozen=True)
class Options:
    """What the search knows, and how it prunes. The default is all of its strength."""

    network: bool = True  # Or else rules of thumb.
    counts_pieces: bool = False  # In place of the rules of thumb. A king counts as one.
    tablebase_pieces: int = MOST_PIECES  # The largest endings that it may look up, if they are there.
    # Makes it shun trades and draws in an even game, and biases its score by that.
    contempt: int = 0
    # Under standard draws, it would rather play on this much worse off than let the count run out.
    draw_aversion: int = 0
    # Scores a return to any earlier position of the game as a draw, not only a third occurrence. That keeps
    # a player making progress, but would misjudge a position.
    shuns_repetition: bool = False
    tuning: Tuning = field(default_factory=Tuning)
    weights: Path | None = None  # In place of the shipped ones.
    threads: int = 1
    # The transposition table has at most 2 to this power entries, of eight bytes each.
    table_bits: int = 21

    def __post_init__(self) -> None:
        require_count("threads", self.threads, MOST_THREADS)


FULL_STRENGTH = Options()
FOR_PLAY = Options(shuns_repetition=True)
