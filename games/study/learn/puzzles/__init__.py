"""Positions with one move to find, which wins or is the only defence."""

from games.study.learn.puzzles.catalogue import GRADES, THEMES, Puzzle, Theme, by_id, of_ruleset, of_the_day
from games.study.learn.puzzles.judging import PuzzleExercise

__all__ = ["GRADES", "THEMES", "Puzzle", "PuzzleExercise", "Theme", "by_id", "of_ruleset", "of_the_day"]
