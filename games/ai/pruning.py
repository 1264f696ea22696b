"""When the search stops short, or looks less deeply. `tuning` explains the numbers."""

import numpy as np

from games.ai.jit import helper
from games.ai.scores import DECIDED, MAN
from games.ai.transposition import LOWER_BOUND, UPPER_BOUND
from games.ai.workspace import MAX_MOVES, Workspace

# In sixteenths.
_LOG = np.round(16 * np.log(np.maximum(np.arange(MAX_MOVES), 1))).astype(np.int8)


@helper
def may_prune(work: Workspace, alpha: int, beta: int) -> bool:
    """Never on the principal line, and not while a forced result is being proved."""
    return bool(beta - alpha == 1 and -work.tuning.hopeless_margin < beta < DECIDED)


@helper
def is_in_doubt(work: Workspace, static: int, downside: int, upside: int, alpha: int, beta: int) -> bool:
    lowest = static - (downside * work.tuning.horizon_downside >> 6)
    return bool((lowest < beta) & (static + (upside * work.tuning.horizon_upside >> 6) > alpha))


@helper
def is_far_above(work: Workspace, depth: int, lead: int, downside: int) -> bool:
    tuning = work.tuning
    doubt = downside * (tuning.futility_share + tuning.futility_share_slope * depth) >> 6
    margin = tuning.futility_margin + tuning.futility_slope * depth + doubt
    return bool((depth <= tuning.futility_depth) & (lead >= margin))


@helper
def is_far_below(work: Workspace, depth: int, deficit: int, upside: int) -> bool:
    tuning = work.tuning
    margin = tuning.razor_margin + tuning.razor_slope * depth + (upside * tuning.razor_share >> 6)
    return bool((depth <= tuning.razor_depth) & (deficit >= margin))


@helper
def is_clear_enough(work: Workspace, bound: int, known: int, lacking: int, beta: int) -> bool:
    """Whether a score from the table will do, though its search was `lacking` that many turns."""
    tuning = work.tuning
    is_above = bound & LOWER_BOUND and beta + tuning.lower_bound_slope * lacking <= known < DECIDED
    return bool(
        is_above or (bound & UPPER_BOUND and -DECIDED < known < beta - tuning.upper_bound_slope * lacking)
    )


@helper
def base_reduction(work: Workspace, deficit: int, upside: int, first: int) -> int:
    """For every late move of one position, in hundredths of a turn."""
    tuning = work.tuning
    by_score = min(max(deficit, 0), MAN) * tuning.reduction_behind - upside * tuning.reduction_upside
    return int(tuning.reduction_base + tuning.reduction_unknown * (first == 0) + by_score // MAN)


@helper
def reduction(work: Workspace, base: int, depth: int, index: int) -> int:
    """Late moves are seldom best, so they must first earn a full search."""
    if depth < work.tuning.reduction_depth or index == 0:
        return 0
    late = work.tuning.reduction_slope * _LOG[depth % MAX_MOVES] * _LOG[(index + 1) % MAX_MOVES] >> 8
    return int(max(base + late, 0) // 100)
