"""The network's shape, and what it sees of a position.

Its inputs are patterns: overlapping blocks of six squares, three rows high, with every way to fill each
with the two sides' pieces. Each king adds an input for its square. An input is a row of weights, and a
position's rows are added up twice: as the side to move sees the board, and as the other side does.
"""

from functools import cache
from itertools import product

import numpy as np

from games.ai.builds import BUILDS, Build

# The units of one side's view, and of both.
VIEW = 128
HIDDEN = 2 * VIEW
# The rows are in 64ths and fit a byte. A unit's activity is its sum, held between 0 and 127, and squared.
ROW_BITS, LARGEST_SUM = 6, 127
# The outputs' weights are in 2048ths. With no larger ones, an output fits 32 bits.
OUTPUT_BITS, LARGEST_WEIGHT = 11, 511

# A correction to the material, and how far below and above the value a search's score may well lie.
VALUE, DOWNSIDE, UPSIDE = range(OUTPUTS := 3)
# The outputs have other weights for each phase of the game.
PIECES_A_PHASE = 3
PHASES = 14

# Each square of a pattern is empty (0), the mover's (1) or the enemy's (2).
FILLINGS = list(product(range(3), repeat=6))
_FOR_THE_OTHER_SIDE = (0, 2, 1)
# By the board's size: the first row of each band of patterns.
_BANDS = {8: (0, 2, 3, 5), 10: (0, 2, 3, 4, 5, 7)}


class Inputs:
    """The rows of weights, on one build's board."""

    def __init__(self, build: Build) -> None:
        geometry = build.geometry
        self.bits = geometry.top_bit + 1
        corners = product(_BANDS[geometry.size], range(0, geometry.size - 2, 2))
        # Each pattern's squares, as bit numbers and as a bitboard.
        self.patterns = [
            sorted(bit for (y, x), bit in geometry.bit_at.items() if 0 <= y - top < 3 and 0 <= x - left < 4)
            for top, left in corners
        ]
        self.masks = np.array([sum(1 << bit for bit in bits) for bits in self.patterns])
        self.king_rows = len(self.patterns) * len(FILLINGS)
        self.rows = self.king_rows + 3 * self.bits

        # Shifted down to its first square, a pattern has one of two shapes. For each, a table reads one
        # side's pieces as a number in base 3.
        shapes = [tuple(bit - bits[0] for bit in bits) for bits in self.patterns]
        distinct, span = sorted(set(shapes)), 2 << shapes[0][-1]
        self.shifts = np.array([bits[0] for bits in self.patterns])
        self.table_starts = np.array([span * distinct.index(shape) for shape in shapes])
        digits = np.arange(span)[:, None] >> np.array(distinct)[:, None] & 1
        self.in_base_3 = (digits @ 3 ** np.arange(6)[::-1]).astype(np.uint16).ravel()

        # The row that the other side sees in each row's place.
        numbers = {filling: number for number, filling in enumerate(FILLINGS)}
        turned = [numbers[tuple(_FOR_THE_OTHER_SIDE[owner] for owner in one[::-1])] for one in FILLINGS]
        patterns = np.add.outer(len(FILLINGS) * np.arange(len(self.patterns))[::-1], turned)
        kings = np.add.outer(self.king_rows + 3 * np.arange(self.bits)[::-1], _FOR_THE_OTHER_SIDE)
        self.turned = np.concatenate([patterns.ravel(), kings.ravel()])


inputs_of = cache(Inputs)

# As the kernels read a network, with room for any build's. The two views lie side by side, the first
# mover's first, so the outputs have one set of weights for each side's turn.
NETWORK = np.dtype(
    [
        ("outputs", np.int16, (PHASES * 2 * OUTPUTS, HIDDEN)),
        ("rows", np.int8, (max(inputs_of(build).rows for build in BUILDS), HIDDEN)),
    ]
)
