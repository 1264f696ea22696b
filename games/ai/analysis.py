"""The one way into the search, for levels, hints and the study tools alike."""

from collections.abc import Mapping

from games.ai import book, compiling, perfect, shipped
from games.ai.builds import BUILDS
from games.ai.lines import Analysis, Line, Report
from games.ai.options import FOR_PLAY, FULL_STRENGTH, Limit, Options, require_count
from games.ai.tablebase import files
from games.engine import GameOverError, Move, Ruleset, State
from games.engine.notation import MoveFault
from games.engine.rulesets import DEFAULT_RULESET

__all__ = ["ENGINE_VERSION", "FOR_PLAY", "FULL_STRENGTH", "Limit", "Line", "Options", "analyse_state"]

# Raise it when the search, the weights or the tablebase change. Stored reviews are then made again.
ENGINE_VERSION = 5


def analyse_state(
    state: State,
    limit: Limit,
    *,
    lines: int = 1,
    bonuses: Mapping[Move, int] | None = None,
    options: Options = FULL_STRENGTH,
    report: Report | None = None,
) -> Analysis:
    """Find the best line, or as many as `lines`, each with another first move.

    `bonuses` names the moves to consider, and sways the choice.
    """
    if state.outcome:
        raise GameOverError(MoveFault.GAME_OVER())
    require_count("lines", lines)
    # Imported late because they compile, which must not hold up the site's start.
    from games.ai import driver, endings

    bonuses = bonuses or dict.fromkeys(state.legal_moves, 0)
    if state.position.piece_count <= options.tablebase_pieces and perfect.covers(state):
        return endings.run(state, limit, lines, bonuses, options)
    return driver.run(state, limit, lines, bonuses, options, report)


def warm_up() -> None:
    """Compile every build's kernels, or load them from the cache, ahead of the first search."""
    for build in BUILDS:
        compiling.load(build)


def try_a_search() -> None:
    analyse_state(State.start(DEFAULT_RULESET), Limit(nodes=1))


def self_test() -> None:
    """Raises if the search does not work, or any ruleset's data is missing. It compiles only one build."""
    try_a_search()
    files.check_shipped()
    for ruleset in Ruleset:
        shipped.read_weights(shipped.weights_path(ruleset))
        book.moves_for(State.start(ruleset))
