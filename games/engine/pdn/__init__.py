"""Portable Draughts Notation, read as players really have it."""

from games.engine.pdn.reader import MAX_BYTES, MAX_GAMES, read
from games.engine.pdn.record import PdnError, Record
from games.engine.pdn.writer import write

__all__ = ["MAX_BYTES", "MAX_GAMES", "PdnError", "Record", "read", "write"]
