"""The blocks that searches have asked for, unpacked and kept in memory.

A kernel finds a block by its address. Where there is none yet, it calls back into Python to load it.
"""

import ctypes
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

import numpy as np
from numpy.typing import NDArray

from games.ai.builds import Build, build_of
from games.ai.tablebase import files
from games.ai.tablebase.files import BLOCK_BITS, LENGTH_CODES, RUN_LENGTHS, STRETCH_BITS, Part
from games.ai.tablebase.material import BALANCES, Material, balances, solvable_pieces
from games.ai.workspace import Workspace
from games.engine import Draws, Ruleset

CACHE_BYTES = 80_000_000

# Unpacked results start with the 32-bit offset of each stretch's first run.
OFFSET_BYTES = 4 << BLOCK_BITS - STRETCH_BITS


@cache
def _blocks(build: Build) -> list[tuple[Material, int]]:
    most = max(solvable_pieces(ruleset) for ruleset in Ruleset if build_of(ruleset) is build)
    return [
        (side, block)
        for material in balances(most)
        for side in material.sides
        for block in range((side.size(build.geometry) - 1 >> BLOCK_BITS) + 1)
    ]


def block_count(build: Build) -> int:
    return len(_blocks(build))


def first_blocks(build: Build) -> NDArray[np.int64]:
    """By the number of a slice's material."""
    first = np.zeros(BALANCES, np.int64)
    for number, (side, block) in enumerate(_blocks(build)):
        first[side.number] = number - block
    return first


_Loader = ctypes.CFUNCTYPE(ctypes.c_int64, ctypes.c_int64)


def _unpack(ruleset: Ruleset, draws: Draws, slot: int) -> NDArray[np.uint8]:
    part, number = divmod(slot, block_count(build_of(ruleset)))
    material, block = _blocks(build_of(ruleset))[number]
    if part == Part.ENDS:
        return files.read(ruleset, draws, material, block, Part.ENDS)
    runs = files.read(ruleset, draws, material, block, Part.RESULTS)
    lengths = RUN_LENGTHS[runs]
    if part == Part.RESULTS:
        offsets = np.searchsorted(np.cumsum(lengths), range(0, 1 << BLOCK_BITS, 1 << STRETCH_BITS), "right")
        return np.concatenate([(offsets + OFFSET_BYTES).astype(np.int32).view(np.uint8), runs])
    lost = np.repeat(runs < LENGTH_CODES, lengths)
    turns = np.zeros(len(lost), np.uint8)
    turns[lost] = ~files.read(ruleset, draws, material, block, Part.RESETS)  # As the solver has a loss.
    return turns


def addresses_in(build: Build, starts: NDArray[np.int64], *solved: NDArray[np.int8]) -> NDArray[np.int64]:
    """For probing a solver's own values, to the end and to a reset. `starts` says where each slice lies."""
    places = [starts[side.number] + (block << BLOCK_BITS) for side, block in _blocks(build)]
    return np.add.outer([values.ctypes.data for values in solved], places).ravel()


class _Cache:
    """Nothing is ever taken out, since a kernel may be reading it. A full cache is replaced whole."""

    def __init__(self) -> None:
        self.addresses: dict[tuple[Ruleset, Draws], NDArray[np.int64]] = {}
        self.size = 0
        self._kept: list[NDArray[np.uint8]] = []

    def load(self, ruleset: Ruleset, draws: Draws, slot: int) -> int:
        unpacked = _unpack(ruleset, draws, slot)
        self._kept.append(unpacked)
        self.size += unpacked.nbytes
        self.addresses[ruleset, draws][slot] = unpacked.ctypes.data
        return unpacked.ctypes.data


_cache = _Cache()


def forget() -> None:
    """Searches that are running keep the blocks that they have."""
    global _cache
    _cache = _Cache()


@contextmanager
def attached(work: Workspace, ruleset: Ruleset, draws: Draws) -> Iterator[None]:
    """Lets kernels probe through `work`. A file that could not be read is raised at the end."""
    if _cache.size > CACHE_BYTES:
        forget()
    loaded = _cache
    errors: list[BaseException] = []
    # With no draw rule the tournament tablebase serves, since it gives a win the most time.
    rule = Draws.TOURNAMENT if draws is Draws.NONE else draws
    if (ruleset, rule) not in loaded.addresses:
        # Another thread may get there first, and its kernel be reading that array.
        slots = np.zeros(len(Part) * block_count(build_of(ruleset)), np.int64)
        loaded.addresses.setdefault((ruleset, rule), slots)

    def load(slot: int) -> int:
        try:
            return 0 if errors else loaded.load(ruleset, rule, slot)
        except BaseException as error:  # Nothing can be raised through a kernel.
            errors.append(error)
            work["stop"] = 1
            return 0

    loader = _Loader(load)
    work["block_addresses"] = loaded.addresses[ruleset, rule].ctypes.data
    # `ctypes.cast` would make a cycle, which keeps a replaced cache alive until a rare full collection.
    work["block_loader"] = ctypes.c_void_p.from_buffer(loader).value
    yield
    if errors:
        raise errors[0]
