"""The scale of scores: hundredths of a man for the side to move, and beyond them the forced results."""

MAN = 100
STEPPING_KING = 135
FLYING_KING = 250
# A win in n turns scores WIN - n, so the search prefers the quickest win and the slowest loss.
WIN = 30_000
DECIDED = 20_000
INFINITY = 32_000
