"""The numbers that decide what the search prunes. `benchmarks.match` can play one setting against another."""

from typing import NamedTuple


class Tuning(NamedTuple):
    """Depths are in turns, and margins in hundredths of a man. A slope is added for each turn of depth."""

    # The static score is trusted to prune only while the side to move is behind by less than this. Further
    # behind, it often takes a position that is about to be lost for the better one.
    hopeless_margin: int = 400
    # Reverse futility pruning: up to this depth, stop where the static score is this far above beta.
    futility_depth: int = 8
    futility_margin: int = 30
    futility_slope: int = 10
    futility_threat_margin: int = 60  # More, if the opponent threatens to capture.
    # ProbCut: from this depth, stop where a search of this percentage of it is this far above beta.
    cut_depth: int = 3
    cut_percent: int = 40
    cut_margin: int = 30
    cut_slope: int = 3
    # Late-move reductions from this depth, in hundredths of a turn: base + slope * ln(depth) * ln(move).
    reduction_depth: int = 2
    reduction_base: int = 60
    reduction_slope: int = 80
    # At the horizon, a threatened position that scores this close to beta is searched one turn more.
    threat_margin: int = 70
    # The percentage of a lead that has faded by the time that the draw count is up.
    fade_percent: int = 50


# Looks at every move to the same depth.
NO_PRUNING = Tuning(futility_depth=0, cut_depth=1000, reduction_depth=1000, threat_margin=0)
