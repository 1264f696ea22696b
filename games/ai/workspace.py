"""All that one search reads and writes, as a single record, so that kernels pass one pointer."""

from typing import Any, TypeAlias

import numba
import numpy as np

MAX_PLY = 96
MAX_MOVES = 256
MAX_PAST = 80
TRANSPOSITION_BITS = 21

# The network's shape: four kinds of piece on 35 bits, two hidden layers, and weights in 256ths.
PLANE = 35
INPUTS = 4 * PLANE
HIDDEN = 128
SECOND = 16
WEIGHT_BITS = 8

_CACHE_LINE = 64
_LAYOUT = np.dtype(
    [
        # The network comes first, where it is aligned for SIMD loads.
        ("first_layer", np.int16, (INPUTS + 1, HIDDEN)),
        ("second_layer", np.int16, (SECOND, HIDDEN)),
        ("second_bias", np.int16, (SECOND,)),
        ("output_layer", np.int16, (SECOND,)),
        # Without `expert` the search uses rules of thumb and prunes nothing.
        ("expert", np.int64),
        ("tablebase", np.int64),  # Its address, or 0.
        # What each piece on the board is worth to the side at the root, in quarters of a score unit.
        ("contempt", np.int64),
        # The game's rules.
        ("flying", np.int64),
        ("standard_draws", np.int64),
        ("quiet_limit", np.int64),
        # Limits and progress.
        ("nodes", np.int64),
        ("node_limit", np.int64),
        ("stop", np.int64),
        ("depth", np.int64),
        # The root's moves lie in the first row of `moves`; each has a bonus that sways the choice.
        ("root_count", np.int64),
        ("bonus", np.int64, (MAX_MOVES,)),
        # Position keys: the game's past ends at MAX_PAST, and the line being searched follows.
        ("keys", np.int64, (MAX_PAST + MAX_PLY + 1,)),
        ("moves", np.int64, (MAX_PLY + 1, MAX_MOVES)),
        ("order", np.int64, (MAX_PLY + 1, MAX_MOVES)),
        ("lines", np.int64, (MAX_PLY + 1, MAX_PLY + 1)),
        ("line_length", np.int64, (MAX_PLY + 1,)),
        ("history", np.int32, (2, 4096)),
        ("transposition_mask", np.int64),
        ("transpositions", np.int64, (1 << TRANSPOSITION_BITS,)),
    ],
    align=True,
)

Workspace: TypeAlias = Any
WORKSPACE = numba.from_dtype(_LAYOUT)


def new_workspace() -> Workspace:
    """Zeroed pages cost nothing until touched, so a small search stays small."""
    memory = np.zeros(_LAYOUT.itemsize + _CACHE_LINE, np.uint8)
    start = -memory.ctypes.data % _CACHE_LINE
    return memory[start : start + _LAYOUT.itemsize].view(_LAYOUT).view(np.recarray)[0]
