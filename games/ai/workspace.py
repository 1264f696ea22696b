"""All that one search reads and writes, as a single record, so that kernels pass one pointer."""

import threading
from typing import Any, TypeAlias

import numba
import numpy as np
from numpy.typing import NDArray

from games.ai.features import HIDDEN
from games.ai.memory import aligned_zeros
from games.ai.rules import set_rules
from games.ai.tablebase.material import LONGEST
from games.ai.tuning import Tuning
from games.engine import Draws, Ruleset

MAX_PLY = 96
MAX_MOVES = 256
MAX_PAST = 80
_RECENT_BITS = 14
LOCAL_BITS = 14
_PROOF_BITS = 19

# The tablebase follows a win to its end, and plays out captures beyond the last ply.
_MOVE_LISTS = max(MAX_PLY, LONGEST) + 8

_ROOT = np.dtype(
    [
        ("move", np.int64),
        ("bonus", np.int64),  # It sways the choice, and is no part of the score.
        ("score", np.int64),
        ("line_length", np.int64),
        ("line", np.int64, (MAX_PLY + 1,)),
    ]
)
_RECENT = np.dtype([("estimate", np.int64), ("entry", np.int64)])
RECENT_BYTES = _RECENT.itemsize
# The position that the network saw last, its patterns' rows, and the sums of those and of its kings' rows.
_SUMMED = np.dtype(
    [
        ("sums", np.int16, (2, HIDDEN)),
        ("rows", np.uint16, (32,)),
        ("first", np.int64),
        ("second", np.int64),
        ("kings", np.int64),
    ]
)
LAYOUT = np.dtype(
    [
        # These two come first, where they are aligned.
        ("recent", _RECENT, (1 << _RECENT_BITS,)),
        ("summed", _SUMMED),
        ("network", np.int64),  # Its address, or 0 for rules of thumb.
        ("counts_pieces", np.int64),  # In place of the rules of thumb.
        # What each piece on the board is worth to the side at the root, in quarters of a score unit.
        ("contempt", np.int64),
        ("draw_aversion", np.int64),  # What a draw that ends the game costs the side at the root.
        ("side_key", np.int64),  # If either is set, it tells the two sides' entries apart in the table.
        ("fade_a_turn", np.int64),
        ("tuning", [(name, np.int64) for name in Tuning._fields]),
        # Positions with up to this many pieces are looked up, through the blocks that are attached.
        ("tablebase_pieces", np.int64),
        ("block_addresses", np.int64),
        ("block_loader", np.int64),
        # What `set_rules` fills.
        ("build", np.int64),
        ("flying", np.int64),
        ("kings_land_to_capture", np.int64),
        ("men_capture_backward", np.int64),
        ("men_capture_kings", np.int64),
        ("crowns_in_passing", np.int64),
        ("rank_fields", np.int64),
        ("standard_draws", np.int64),
        ("men_are_quiet", np.int64),
        ("quiet_limit", np.int64),
        ("shipped_pieces", np.int64),
        ("timed_pieces", np.int64),  # With more, a look-up reads only the results, which are far smaller.
        # While captures are being listed.
        ("kings", np.int64),
        ("highest_rank", np.int64),
        # Limits and progress.
        ("nodes", np.int64),
        ("node_limit", np.int64),
        ("stop", np.int64),
        ("depth", np.int64),
        ("is_finished", np.int64),
        # The moves to choose from, and their numbers with the best first.
        ("root_count", np.int64),
        ("roots", _ROOT, (MAX_MOVES,)),
        ("ranking", np.int64, (MAX_MOVES,)),
        ("wanted_lines", np.int64),
        # Position keys: the game's past ends at MAX_PAST, and the line being searched follows.
        ("keys", np.int64, (MAX_PAST + MAX_PLY + 1,)),
        ("moves", np.int64, (_MOVE_LISTS, MAX_MOVES)),
        ("order", np.int64, (MAX_PLY + 1, MAX_MOVES)),
        ("lines", np.int64, (MAX_PLY + 1, MAX_PLY + 1)),
        ("line_length", np.int64, (MAX_PLY + 1,)),
        # How well a route has done: for each side anywhere, and with the same pieces around its target.
        ("history", np.int16, (2, 1 << 12)),
        ("local_history", np.int16, (1 << LOCAL_BITS,)),
        # The addresses of the table's two parts, and whether other threads use it too.
        ("transpositions", np.int64),
        ("marks", np.int64),
        ("transposition_mask", np.int64),
        ("is_shared", np.int64),
        ("proofs", np.int64, (1 << _PROOF_BITS,)),  # For `tablebase.proof`. It is last, and is not copied.
    ],
    align=True,
)

Workspace: TypeAlias = Any
WORKSPACE = numba.from_dtype(LAYOUT)

# Fresh memory for each search would take longer than a weak level's whole search.
_this_thread = threading.local()


def new_workspace() -> Workspace:
    return aligned_zeros(LAYOUT)[0]


def copy_of(work: Workspace) -> Workspace:
    twin, size = aligned_zeros(LAYOUT), LAYOUT.itemsize - LAYOUT["proofs"].itemsize
    twin.view(np.uint8)[:size] = np.frombuffer(work, np.uint8, size)
    return twin[0]


def workspace_for(ruleset: Ruleset, draws: Draws) -> Workspace:
    """This thread's own, set to these rules."""
    if not hasattr(_this_thread, "work"):
        _this_thread.work = new_workspace()
    set_rules(_this_thread.work, ruleset, draws)
    return _this_thread.work


def use_network(work: Workspace, network: NDArray[Any] | None) -> None:
    """The workspace holds only its address, so this thread keeps it from being freed."""
    _this_thread.network = network
    work["network"] = 0 if network is None else network.ctypes.data
