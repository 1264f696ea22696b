"""Grades the moves of a game, and explains its mistakes."""
