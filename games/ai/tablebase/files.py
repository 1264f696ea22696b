"""The tablebase's files. Each is a ZIP archive for one material balance, compressed with LZMA.

A member is named `draw rule/slice/block number/part`. A block is 2**20 positions in the order of their
index. A position with a capture pending is not stored, because playing the capture out finds its value,
so it repeats its neighbour. The parts are:

- `results`: win, draw or loss with every count at 0, as runs. A byte is one run: 80 * (result + 1),
  plus its length's place in RUN_LENGTHS. No run crosses a multiple of 512 positions.
- `resets`: for each loss in `results`, a byte with the turns until the count is reset or the game ends.
  A win's distance follows from those of the losses that it leads to.
  A limit on endings may force a longer way than this.
- `ends`, up to four pieces and in all of a national game's files: a signed byte for each position, n if it
  wins in n turns and -1 - n if it loses in n.
"""

import lzma
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from enum import IntEnum
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from games.ai import folders
from games.ai.tablebase.material import (
    MOST_PIECES,
    SHIPPED_PIECES,
    Material,
    balances,
    shipped_pieces,
    solvable_pieces,
)
from games.engine import Draws, Ruleset

BLOCK_BITS = 20
STRETCH_BITS = 9
LENGTH_CODES = 80
RUN_LENGTHS = np.array([*range(1, 64), *range(64, 64 * 18, 64)] * 3)

_LAST_BALANCE = balances(MOST_PIECES)[-1]


class Part(IntEnum):
    """Each block in memory has a slot for each. All the slots of one part lie together, in this order."""

    ENDS = 0
    RESETS = 1
    RESULTS = 2


class TablebaseError(OSError):
    """A file is missing or damaged."""


def path_of(ruleset: Ruleset, material: Material) -> Path:
    root = folders.SHIPPED if material.pieces <= SHIPPED_PIECES else folders.data_folder()
    return root / "endgames" / ruleset / f"{material.sides[0].name}.zip"


def most_pieces(ruleset: Ruleset) -> int:
    """Files are built in order, so the last one stands for all."""
    if can_grow(ruleset) and path_of(ruleset, _LAST_BALANCE).exists():
        return MOST_PIECES
    return shipped_pieces(ruleset)


def can_grow(ruleset: Ruleset) -> bool:
    """Whether `build_endgames` can add to what is shipped."""
    return solvable_pieces(ruleset) > shipped_pieces(ruleset)


def member_name(draws: Draws, material: Material, block: int, part: Part) -> str:
    return f"{draws}/{material.name}/{block}/{part.name.lower()}"


def read(ruleset: Ruleset, draws: Draws, material: Material, block: int, part: Part) -> NDArray[np.uint8]:
    with _opened(ruleset, material) as archive:
        return np.frombuffer(archive.read(member_name(draws, material, block, part)), np.uint8)


@contextmanager
def _opened(ruleset: Ruleset, material: Material) -> Iterator[zipfile.ZipFile]:
    path = path_of(ruleset, material)
    try:
        with zipfile.ZipFile(path) as archive:
            yield archive
    except (OSError, EOFError, KeyError, lzma.LZMAError, zipfile.BadZipFile) as error:
        shipped = material.pieces <= SHIPPED_PIECES
        cure = "Install the site again" if shipped else "Delete it and run `crownhead build_endgames`"
        raise TablebaseError(f"{path} cannot be read ({error}). {cure}.") from error


def check_shipped() -> None:
    """Raises if a shipped file is missing or cut short. Damage inside one shows when that part is read."""
    for ruleset in Ruleset:
        for material in balances(shipped_pieces(ruleset)):
            with _opened(ruleset, material):
                pass
