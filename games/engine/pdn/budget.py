"""Bounds the work of a replay, in steps, so that a file reads the same on every machine.

A step is one jump tried while listing capture routes. A game's steps depend on its own length and on the
number of games, never on what other games spent. So games can be read in any order, and a file's total is
in proportion to its size.
"""

# An ambiguous capture leaves several positions in which to try each later move. All but one cost this.
RIVAL = 4

_FOR_A_TURN = 2
_FOR_A_GAME = 150
# Shared equally, so a composed problem with a great many routes can be read in a small file.
_FOR_A_FILE = 20_000


class OverBudgetError(Exception):
    pass


def steps_for(turns: int) -> int:
    return _FOR_A_TURN * turns + _FOR_A_GAME


def share_of_file(games_in_file: int) -> int:
    return _FOR_A_FILE // games_in_file


class Budget:
    def __init__(self, steps: int) -> None:
        self.left = steps

    def spend(self, steps: int = 1) -> None:
        self.left -= steps
        if self.left < 0:
            raise OverBudgetError
