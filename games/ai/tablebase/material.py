"""A material balance: how many men and kings each side has."""

from itertools import product
from math import comb
from typing import NamedTuple

from games.ai.builds import build_of
from games.ai.encoding import Geometry
from games.engine import Ruleset

MOST_PIECES = 6
SHIPPED_PIECES = 5
# Up to here every tablebase knows the turns to the end of the game, and a search reads them.
TIMED_PIECES = 4
# The most turns that fit a signed byte.
LONGEST = 126

# A side has up to five pieces of a kind, so a balance's number has four digits in base 6.
BASE = MOST_PIECES
BALANCES = BASE**4


def shipped_pieces(ruleset: Ruleset) -> int:
    """Five pieces take 21 MB in a national game, so the package has room for one of those."""
    return TIMED_PIECES if build_of(ruleset).is_national and ruleset != Ruleset.RUSSIAN else SHIPPED_PIECES


def timed_pieces(ruleset: Ruleset) -> int:
    """National limits on endings are proven from the turns to the end, so all those files have them."""
    return shipped_pieces(ruleset) if build_of(ruleset).is_national else TIMED_PIECES


def solvable_pieces(ruleset: Ruleset) -> int:
    return shipped_pieces(ruleset) if build_of(ruleset).is_national else MOST_PIECES


def man_squares(geometry: Geometry) -> int:
    return geometry.square_count - geometry.size // 2


class Material(NamedTuple):
    """The side to move comes first. The positions with one such material are a slice."""

    own_men: int
    own_kings: int
    enemy_men: int
    enemy_kings: int

    @property
    def name(self) -> str:
        """Such as `KKmvKm`: two kings and a man against a king and a man."""
        return f"{'K' * self.own_kings}{'m' * self.own_men}v{'K' * self.enemy_kings}{'m' * self.enemy_men}"

    @property
    def number(self) -> int:
        return ((self.own_men * BASE + self.own_kings) * BASE + self.enemy_men) * BASE + self.enemy_kings

    @property
    def pieces(self) -> int:
        return sum(self)

    @property
    def men(self) -> int:
        return self.own_men + self.enemy_men

    @property
    def turned(self) -> "Material":
        return Material(self.enemy_men, self.enemy_kings, self.own_men, self.own_kings)

    @property
    def sides(self) -> list["Material"]:
        """The one or two slices of this balance, the side with more pieces, or more kings, to move first."""
        return sorted({self, self.turned}, key=lambda one: (one.own_men + one.own_kings, one.own_kings))[::-1]

    def king_placements(self, geometry: Geometry) -> int:
        free = geometry.square_count - self.men
        return comb(free, self.own_kings) * comb(free - self.own_kings, self.enemy_kings)

    def size(self, geometry: Geometry) -> int:
        """It counts the indexes at which two men share a square, which no position has."""
        squares = man_squares(geometry)
        return comb(squares, self.own_men) * comb(squares, self.enemy_men) * self.king_placements(geometry)


def balances(most_pieces: int) -> list[Material]:
    """One slice of each balance. A capture or a crowning always leads to an earlier one."""
    slices = (Material(*counts) for counts in product(range(most_pieces), repeat=4))
    playable = (one for one in slices if 0 < one.own_men + one.own_kings < one.pieces <= most_pieces)
    return sorted({one.sides[0] for one in playable}, key=lambda one: (one.pieces, one.men, one))
