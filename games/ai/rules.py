"""Which rules the compiled search knows, and the one place where it is told them."""

from dataclasses import fields, replace
from functools import cache
from typing import Any

from games.engine import Draws, Ruleset
from games.engine.rulesets import DrawRule, Rules

UNLIMITED = 1 << 60

# The kernels take every other field to be American, so a new rule is refused until they learn it.
_FREE_FIELDS = {"code", "label", "summary", "notation", "colours", "ballots", "opening_names"}
_SETTABLE_FIELDS = {"kings_fly", "draws"}
# Each with any limit.
_KNOWN_DRAWS = (DrawRule(men_make_progress=False, one_each=True), DrawRule(repetition=True))


@cache
def can_play(ruleset: str) -> bool:
    """If not, people can still play it, but with no AI, hints, coach or analysis."""
    rules = ruleset if isinstance(ruleset, Rules) else Ruleset(ruleset)
    fixed = {field.name for field in fields(Rules)} - _FREE_FIELDS - _SETTABLE_FIELDS
    moves_alike = all(getattr(rules, name) == getattr(Ruleset.AMERICAN, name) for name in fixed)
    draws_alike = all(replace(rule, quiet_limit=None) in _KNOWN_DRAWS for rule in rules.draws.values())
    return moves_alike and draws_alike


def set_rules(work: Any, ruleset: Ruleset, draws: Draws) -> None:
    """In a workspace."""
    if not can_play(ruleset):
        raise ValueError(f"The AI cannot play the ruleset {ruleset}.")
    rule = ruleset.draw_rule(draws)
    work["flying"] = ruleset.kings_fly
    work["standard_draws"] = rule.one_each
    work["quiet_limit"] = rule.quiet_limit or UNLIMITED
