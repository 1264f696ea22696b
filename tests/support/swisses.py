"""Seeded Swiss tournaments, for the pairing alone."""

import random
from collections.abc import Iterator
from dataclasses import replace

from games.engine import Side
from games.tournaments.pairing import Round, swiss
from games.tournaments.pairing.swiss import BYE, Player

RED, BLACK = Side.RED, Side.BLACK


def rounds_of(
    size: int, seed: int, count: int, comings_and_goings: bool = True, look_ahead: bool = False
) -> Iterator[tuple[list[Player], Round | None]]:
    """Each round's players, and what was paired. It ends at the first round that cannot be."""
    rng = random.Random(f"{size} {seed}")
    players = {number: Player(number) for number in range(size)}
    gone = set()
    for left in range(count, 0, -1):
        resting = set()
        if comings_and_goings:
            if rng.random() < 0.3:
                players[len(players)] = Player(len(players))
            gone |= {number for number in players if rng.random() < 0.03}
            resting = {number for number in players if rng.random() < 0.05}
        present = [player for number, player in players.items() if number not in gone | resting]
        rng.shuffle(present)
        if len(present) < 2:
            return
        paired = swiss.pair(present, left if look_ahead else 1)
        yield present, paired
        if paired is None:
            return
        for red, black in paired.boards:
            score = rng.choice([0, 0.5, 1])
            for own, other, side, won in ((red, black, RED, score), (black, red, BLACK, 1 - score)):
                one = players[own]
                players[own] = replace(
                    one,
                    points=one.points + won,
                    colours=(*one.colours, side),
                    opponents=(*one.opponents, other),
                )
        if paired.bye is not None:
            one = players[paired.bye]
            players[one.id] = replace(one, points=one.points + 1, opponents=(*one.opponents, BYE))
