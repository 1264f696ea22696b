"""Whether the remaining rounds of a Swiss can be paired without anyone meeting twice."""

import random
from collections import Counter
from collections.abc import Sequence

from games.tournaments.pairing.matching import Matching, Pair, cheapest

_TRIES_A_ROUND = 8
_MOST_TRIES = 300


def is_needed(players: Sequence[int], unplayed: frozenset[Pair], rounds: int) -> bool:
    """By Dirac's theorem, a round exists while everyone has still to meet half of the field."""
    return rounds > 1 and 2 * (_fewest_opponents(players, unplayed) - (rounds - 1)) < len(players)


def longest_schedule(players: Sequence[int], unplayed: frozenset[Pair], rounds: int) -> list[Matching]:
    """Up to that many rounds of the unplayed pairs, by a depth-first search among random matchings.

    The search is cut short, since the problem is NP-hard. But it depends on nothing except its arguments. So
    after the first round of a schedule has been played, it finds the rest of that schedule again.
    """
    ordered, tries_left = sorted(players), _MOST_TRIES

    def search(pairs: frozenset[Pair], wanted: int) -> list[Matching]:
        nonlocal tries_left
        longest: list[Matching] = []
        rng, tried = random.Random(0), set()
        for _ in range(_TRIES_A_ROUND):
            if len(longest) == wanted or not tries_left:
                break
            tries_left -= 1
            first = cheapest(ordered, {pair: rng.getrandbits(40) for pair in sorted(pairs)})
            if first is None:
                break
            if first not in tried:
                tried.add(first)
                longest = max(longest, [first, *search(pairs - first, wanted - 1)], key=len)
        return longest

    return search(unplayed, min(rounds, _fewest_opponents(players, unplayed)))


def _fewest_opponents(players: Sequence[int], unplayed: frozenset[Pair]) -> int:
    opponents = Counter(player for pair in unplayed for player in pair)
    return min(opponents[player] for player in players)
