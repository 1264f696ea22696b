"""Turns a solved slice into the parts of its file. `files` describes the format."""

from collections.abc import Iterator
from typing import Any

import numba
import numpy as np

from games.ai.jit import INT, kernel
from games.ai.tablebase.files import BLOCK_BITS, LENGTH_CODES, RUN_LENGTHS, STRETCH_BITS, Part
from games.ai.tablebase.retrograde import BYTES, FLAGS

Array = Any


@kernel(INT(BYTES, FLAGS, numba.uint8[::1]), check_bounds=True)
def _write_runs(results: Array, stored: Array, runs: Array) -> int:
    """Positions that are not `stored` join whichever run is beside them. Returns the number of runs."""
    count, result, start = 0, 0, 0
    while start < len(results):
        limit = min((start >> STRETCH_BITS) + 1 << STRETCH_BITS, len(results))
        end = start
        while end < limit and not stored[end]:
            end += 1
        if end < limit:
            result = results[end]
        while end < limit and (results[end] == result or not stored[end]):
            end += 1
        sixty_fours, rest = divmod(end - start, 64)
        for code in (62 + sixty_fours if sixty_fours else -1, rest - 1):
            if code >= 0:
                runs[count] = LENGTH_CODES * (result + 1) + code
                count += 1
        start = end
    return count


def _filled(values: Array, stored: Array) -> Array:
    """Each value that is not stored repeats the last one that is, which compresses best."""
    return values[np.maximum.accumulate(np.where(stored, np.arange(len(values)), 0))]


def pack(to_reset: Array, to_end: Array | None, stored: Array) -> Iterator[tuple[int, Part, bytes]]:
    """Each block's number and parts."""
    for number, start in enumerate(range(0, len(stored), 1 << BLOCK_BITS)):
        block = slice(start, start + (1 << BLOCK_BITS))
        values, kept = np.array(to_reset[block]), stored[block]
        runs = np.zeros(len(values), np.uint8)
        runs = runs[: _write_runs(np.sign(values), kept, runs)]
        yield number, Part.RESULTS, runs.tobytes()
        lost = np.repeat(runs < LENGTH_CODES, RUN_LENGTHS[runs])
        yield number, Part.RESETS, _filled(-1 - values[lost], kept[lost]).tobytes()
        if to_end is not None:
            yield number, Part.ENDS, _filled(to_end[block], kept).tobytes()
