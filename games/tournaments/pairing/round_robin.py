"""Everyone meets everyone once, by the circle method."""

from collections.abc import Sequence

from games.tournaments.pairing import Round


def round_count(players: int) -> int:
    return players if players % 2 else players - 1


def pair(players: Sequence[int], number: int) -> Round:
    """Round `number`, from 1. The players must come in the same order in every round.

    Nobody's two colours differ by more than one in the end, and no colour comes three times running.
    """
    size, pivot = round_count(len(players)), number - 1
    boards = []
    for step in range(1, size // 2 + 1):
        ahead, behind = players[(pivot + step) % size], players[(pivot - step) % size]
        boards.append((ahead, behind) if step % 2 else (behind, ahead))
    if len(players) % 2:
        return Round(boards, bye=players[pivot])
    # The last player stays outside the circle, and meets whoever would have had the bye.
    outside = (players[pivot], players[-1]) if number % 2 else (players[-1], players[pivot])
    return Round([outside, *boards], bye=None)
