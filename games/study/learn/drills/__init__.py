"""Endgame drills: the visitor plays Red against the best defence, and a slip is taken back and explained."""

from games.study.learn.drills.catalogue import Drill, by_slug
from games.study.learn.drills.judging import DrillExercise

__all__ = ["Drill", "DrillExercise", "by_slug"]
