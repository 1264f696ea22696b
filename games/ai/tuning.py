"""The numbers that decide what the search prunes. `benchmarks.match` can play one setting against another."""

from typing import NamedTuple

from games.ai.scores import INFINITY


class Tuning(NamedTuple):
    """Depths are in turns, and margins in hundredths of a man. A slope is added for each turn of depth.

    The network says how far below and above its value a search may well score: its downside and its upside.
    A share is of one of those, in 64ths.
    """

    # Estimates are trusted to prune only while the side to move is behind by less than this. Further
    # behind, the network often takes a position that is about to be lost for the better one.
    hopeless_margin: int = 400
    # From this depth, a position is searched one turn more if these shares of its doubt reach the window.
    horizon: int = 0
    horizon_downside: int = 32
    horizon_upside: int = 38
    # Reverse futility pruning: up to this depth, stop where the static score is this far above beta.
    futility_depth: int = 11
    futility_margin: int = 10
    futility_slope: int = 2
    futility_share: int = 30
    futility_share_slope: int = 8
    # Razoring: up to this depth, stop where the static score is this far below alpha.
    razor_depth: int = 4
    razor_margin: int = 46
    razor_slope: int = 11
    razor_share: int = 74
    # A shallower search's bound serves if it clears the window by this much for each turn that it lacks.
    lower_bound_slope: int = 18
    upper_bound_slope: int = 12
    # Late-move reductions from this depth, in hundredths of a turn: base + slope * ln(depth) * ln(move).
    reduction_depth: int = 2
    reduction_base: int = 31
    reduction_slope: int = 60
    # More where the table has no move, and for each man below alpha, up to one. Less for each of upside.
    reduction_unknown: int = 45
    reduction_behind: int = 210
    reduction_upside: int = 88
    # At the root, all but this many moves beyond the wanted ones must first earn a full search.
    unreduced_roots: int = 2
    # And a wanted move is first searched in a window of this much on either side of its last score.
    aspiration: int = 40
    # What a cutoff adds to a move's history.
    history_step: int = 130
    history_slope: int = 50
    # The percentage of a lead that has faded by the time that the draw count is up.
    fade_percent: int = 50


# Looks at every move to the same depth.
NO_PRUNING = Tuning(hopeless_margin=-INFINITY, horizon=1, reduction_depth=1000, unreduced_roots=1000)
