"""Positions with one winning move to find."""

from games.study.puzzles.catalogue import GRADES, THEMES, Puzzle, Theme, by_id, of_ruleset, of_the_day
from games.study.puzzles.judging import answer, hint, prompt, solution

__all__ = [
    "GRADES",
    "THEMES",
    "Puzzle",
    "Theme",
    "answer",
    "by_id",
    "hint",
    "of_ruleset",
    "of_the_day",
    "prompt",
    "solution",
]
