"""The one place where the compiled search is told the rules."""

from typing import Any

from games.ai.builds import BUILDS, build_of
from games.ai.tablebase.material import TIMED_PIECES, shipped_pieces
from games.engine import Draws, Ruleset
from games.engine.priority import Priority

UNLIMITED = 1 << 60

# A capture's rank has a field for each kind of priority, the most binding highest. These are their units.
A_PIECE, BY_A_KING, A_KING, A_KING_FIRST = 1 << 40, 1 << 32, 1 << 24, 1 << 23
_RANK_FIELDS = {
    Priority.MOST_PIECES: 255 * A_PIECE,
    Priority.BY_A_KING: BY_A_KING,
    Priority.MOST_KINGS: 255 * A_KING,
    Priority.KINGS_EARLIEST: A_KING - 1,
}


def set_rules(work: Any, ruleset: Ruleset, draws: Draws) -> None:
    """In a workspace."""
    rule = ruleset.draw_rule(draws)
    work["build"] = BUILDS.index(build_of(ruleset))
    work["flying"] = ruleset.kings_fly
    work["kings_land_to_capture"] = ruleset.kings_land_to_capture
    work["men_capture_backward"] = ruleset.men_capture_backward
    work["men_capture_kings"] = ruleset.men_capture_kings
    work["crowns_in_passing"] = ruleset.crowns_in_passing
    work["rank_fields"] = sum(_RANK_FIELDS[priority] for priority in ruleset.capture_priority)
    work["standard_draws"] = rule.one_each
    work["men_are_quiet"] = not rule.men_make_progress
    work["quiet_limit"] = rule.quiet_limit or UNLIMITED
    work["shipped_pieces"], work["timed_pieces"] = shipped_pieces(ruleset), TIMED_PIECES
