"""Endgame drills: the visitor plays against the best defence, and a slip is taken back and explained."""

from games.study.learn.drills.catalogue import by_slug

__all__ = ["by_slug"]
