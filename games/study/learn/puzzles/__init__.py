"""Positions with one move to find, which wins or is the only defence."""

from games.study.learn.puzzles.catalogue import by_id, of_ruleset, of_the_day, ruleset_for, rulesets

__all__ = ["by_id", "of_ruleset", "of_the_day", "ruleset_for", "rulesets"]
