"""The one way into the search, for levels, hints and the study tools alike."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from games.ai import book, perfect
from games.ai.scores import Score
from games.ai.tablebase import files
from games.ai.tablebase.material import MOST_PIECES
from games.ai.tuning import Tuning
from games.engine import Draws, GameOverError, Move, Ruleset, State

# Raise it when the search, the weights or the tablebase change. Stored reviews are then made again.
ENGINE_VERSION = 4


@dataclass(frozen=True)
class Limit:
    """The search stops at the first of these that it reaches."""

    nodes: int | None = None
    depth: int | None = None
    seconds: float | None = None

    def __post_init__(self) -> None:
        given = {name: amount for name, amount in vars(self).items() if amount is not None}
        if not given:
            raise ValueError("A search needs a limit: nodes, depth or seconds.")
        for name, amount in given.items():
            if not 0 < amount < math.inf:
                raise ValueError(f"{name} must be a positive number, not {amount!r}.")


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


FULL_STRENGTH = Options()
FOR_PLAY = Options(shuns_repetition=True)


@dataclass(frozen=True)
class Line:
    """The best play found after its first move, and the score for the side that makes that move."""

    moves: tuple[Move, ...]
    score: Score


@dataclass(frozen=True)
class Analysis:
    lines: tuple[Line, ...]  # The best comes first.
    depth: int
    nodes: int

    @property
    def line(self) -> tuple[Move, ...]:
        return self.lines[0].moves

    @property
    def move(self) -> Move:
        return self.line[0]

    @property
    def score(self) -> Score:
        return self.lines[0].score


def analyse(
    state: State,
    limit: Limit,
    *,
    lines: int = 1,
    bonuses: Mapping[Move, int] | None = None,
    options: Options = FULL_STRENGTH,
) -> Analysis:
    """Find the best line, or as many as `lines`, each with another first move.

    `bonuses` names the moves to consider, and sways the choice.
    """
    if state.outcome:
        raise GameOverError("The game is over.")
    if lines < 1:
        raise ValueError(f"lines must be at least 1, not {lines!r}.")
    # Imported late because they compile, which must not hold up the site's start.
    from games.ai import driver, endings

    is_solved = state.position.piece_count <= options.tablebase_pieces and perfect.covers(state)
    run = endings.run if is_solved else driver.run
    return run(state, limit, lines, bonuses or dict.fromkeys(state.legal_moves, 0), options)


def warm_up() -> None:
    """Compile the kernels, or load them from the cache, ahead of the first search."""
    for ruleset in Ruleset:
        analyse(State(ruleset, Draws.STANDARD), Limit(nodes=1))


def self_test() -> None:
    """Raises if any search would lack its kernels or its data."""
    warm_up()
    files.check_shipped()
    for ruleset in Ruleset:
        book.moves_for(State(ruleset, Draws.STANDARD))
