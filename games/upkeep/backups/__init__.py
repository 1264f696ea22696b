"""Backups of a site on SQLite: making, checking, keeping and restoring them."""

from games.upkeep.backups.overview import status

__all__ = ["status"]
