"""Endgame drills: the visitor plays Red against the best defence, and a slip is taken back and explained."""

from games.study.drills.catalogue import Drill, by_slug
from games.study.drills.judging import MOST_TURNS, answer, hint, prompt

__all__ = ["MOST_TURNS", "Drill", "answer", "by_slug", "hint", "prompt"]
