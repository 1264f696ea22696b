"""The one way into the search, for levels, hints and draw offers alike."""

import math
from collections.abc import Mapping
from itertools import product
from typing import TYPE_CHECKING

from games.engine import Draws, GameOverError, Move, Ruleset, State

if TYPE_CHECKING:
    from games.ai.driver import Analysis


def warm_up() -> None:
    """Compile the kernels, or load them from the cache, ahead of the first search."""
    for ruleset in Ruleset:
        analyse(State(ruleset, Draws.STANDARD), nodes=1)


def self_test() -> None:
    """Raises if any search would lack its kernels or its data. Unlike `warm_up`, it loads every tablebase."""
    for ruleset, draws in product(Ruleset, Draws):
        analyse(State(ruleset, draws), nodes=1)


def analyse(
    state: State,
    *,
    nodes: int | None = None,
    depth: int | None = None,
    seconds: float | None = None,
    bonuses: Mapping[Move, int] | None = None,
    expert: bool = True,
    contempt: int = 0,
) -> "Analysis":
    """Search until a limit is reached. `bonuses` names the moves to consider, and sways the choice.

    Without `expert`, the search uses rules of thumb in place of the network and the tablebase.
    With `contempt`, it shuns trades and draws in an even game, and its score is biased by that.
    """
    if state.outcome:
        raise GameOverError("The game is over.")
    if seconds is not None and not 0 < seconds < math.inf:
        raise ValueError(f"seconds must be a positive number, not {seconds!r}.")
    if not (nodes or depth or seconds):
        raise ValueError("A search needs a limit: nodes, depth or seconds.")
    # Imported late because it compiles, which must not hold up the site's start.
    from games.ai import driver

    return driver.run(
        state,
        bonuses or dict.fromkeys(state.legal_moves, 0),
        nodes,
        depth,
        seconds,
        expert=expert,
        contempt=contempt,
    )
