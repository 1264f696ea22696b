"""How high games against people can lift a rating.

A result between two accounts can be arranged, and one against the AI cannot. So each rating remembers the
strength that its player has *proven*: by their games against the AI alone, or by beating an established
player, who passes on no more than they have proven themselves. No ring of accounts can raise that figure.
"""

from dataclasses import replace

from accounts.ratings.glicko import PROVISIONAL_DEVIATION, Glicko

MARGIN = 100
# Above a newcomer's first win against another, so that their ratings move with nothing proven.
PROVISIONAL_CEILING = 1680
# A gain that would pass the ceiling covers this share of the way to it, so that the next win counts too.
_APPROACH = 0.25


def proven_by(against_ai: Glicko) -> float:
    """A short record may be a lucky one, so it proves less."""
    return against_ai.rating - against_ai.deviation / 2


def ceiling(player: Glicko, proven: float | None) -> float:
    if proven is None:
        return PROVISIONAL_CEILING
    return max(proven + MARGIN, PROVISIONAL_CEILING) if player.provisional else proven + MARGIN


def limit_gain(before: Glicko, after: Glicko, proven: float | None) -> Glicko:
    """For a game against a person. A rating that is above its ceiling already stays where it is."""
    room = max(0, ceiling(before, proven) - before.rating)
    if after.rating - before.rating <= room:
        return after
    return replace(after, rating=before.rating + _APPROACH * room)


def hold_provisional(before: Glicko, after: Glicko, proven: float | None) -> Glicko:
    """A rating becomes established only once it is proven."""
    if not before.provisional or (proven is not None and after.rating <= proven + MARGIN):
        return after
    return replace(after, deviation=max(after.deviation, PROVISIONAL_DEVIATION))
