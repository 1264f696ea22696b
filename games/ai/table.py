"""The memory of each thread's transposition table, which may outlast a search."""

import threading

import numpy as np

from games.ai.workspace import Workspace

# In front of the entries, threads that share a table mark the moves that they are searching.
MARKS = 1 << 12
_FEWEST_BITS = 10


class _Table(threading.local):
    def __init__(self) -> None:
        self.memory = np.zeros(0, np.int64)
        self.size = 0
        self.terms: object = None


_table = _Table()


def attach(work: Workspace, bits: int, terms: object) -> bool:
    """Gives the workspace 2**bits entries or more. Returns whether they are those of the last search.

    That needs the same `terms`, which stand for all that a score depends on. None matches nothing.
    """
    size = 1 << max(bits, _FEWEST_BITS)
    is_kept = terms is not None and terms == _table.terms and size <= _table.size
    if not is_kept:
        if len(_table.memory) < MARKS + size:
            _table.memory = np.zeros(MARKS + size, np.int64)
        else:
            _table.memory[: MARKS + size] = 0
        _table.size, _table.terms = size, terms
    work["marks"], work["transpositions"] = _table.memory.ctypes.data, _table.memory[MARKS:].ctypes.data
    work["transposition_mask"] = _table.size - 1
    return is_kept


def forget() -> None:
    """The next search on this thread will start afresh."""
    _table.terms = None
