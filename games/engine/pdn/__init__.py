"""Portable Draughts Notation, read as players really have it and written by the book."""

from games.engine.pdn.reader import MAX_BYTES, MAX_GAMES, WrittenGame, read, read_game, split
from games.engine.pdn.record import PdnError, Record
from games.engine.pdn.writer import write

__all__ = [
    "MAX_BYTES",
    "MAX_GAMES",
    "PdnError",
    "Record",
    "WrittenGame",
    "read",
    "read_game",
    "split",
    "write",
]
