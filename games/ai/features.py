"""The network's shape, and what it sees of a position.

Its inputs are patterns: each diamond of four squares that touch, with every way to fill it with the two
sides' pieces. Each king adds an input for its square, and so does a piece in a corner that no diamond covers.
"""

from itertools import product

import numpy as np

from games.ai.encoding import BOARD, TOP_BIT

HIDDEN = 128
SECOND = 16
# The first layer's weights are in 64ths and fit a byte. The others are in 256ths.
FIRST_BITS = 6
WEIGHT_BITS = 8

# Each phase of the game has a network of its own. These are the fewest pieces in each.
PHASE_STARTS = (0, 10, 16)
PHASE_OF = np.searchsorted(PHASE_STARTS, range(33), "right") - 1

DIAMOND_BITS = (0, 4, 5, 9)
DIAMOND = sum(1 << bit for bit in DIAMOND_BITS)
DIAMONDS = tuple(shift for shift in range(TOP_BIT) if BOARD >> shift & DIAMOND == DIAMOND)
# Each square is empty (0), the mover's (1) or the enemy's (2).
FILLINGS = list(product(range(3), repeat=len(DIAMOND_BITS)))

# The enemy's squares of a diamond, moved up this far, fall between the mover's.
ENEMY_SHIFT = 2
FILLING_OF = np.zeros((DIAMOND << ENEMY_SHIFT | DIAMOND) + 1, np.uint8)
for _number, _filling in enumerate(FILLINGS):
    _marks = (
        (0, 1, 1 << ENEMY_SHIFT)[owner] << bit for owner, bit in zip(_filling, DIAMOND_BITS, strict=True)
    )
    FILLING_OF[sum(_marks)] = _number

LOW_CORNER, HIGH_CORNER = 3, TOP_BIT - 3

# The rows of the first layer. The corners' row is always there, so it serves as the bias too.
CORNER_ROWS = len(DIAMONDS) * len(FILLINGS)
OWN_KING_ROWS = CORNER_ROWS + 9
ENEMY_KING_ROWS = OWN_KING_ROWS + TOP_BIT + 1
ROWS = ENEMY_KING_ROWS + TOP_BIT + 1

LAYERS = [
    ("first_layer", np.int8, (len(PHASE_STARTS), ROWS, HIDDEN)),
    ("second_layer", np.int16, (len(PHASE_STARTS), SECOND, HIDDEN)),
    ("second_bias", np.int16, (len(PHASE_STARTS), SECOND)),
    ("output_layer", np.int16, (len(PHASE_STARTS), SECOND)),
]
