"""Looks for signs of engine help in rated games, and flags players for staff."""
