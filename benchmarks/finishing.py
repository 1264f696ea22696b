"""How often a player who is two pieces up finishes a level off, and how often a level catches a lone piece.

python -m benchmarks.finishing american --draws standard
"""

import argparse
import random

from benchmarks.strength import players
from games.engine import Draws, Game, Position, Ruleset, Side
from games.engine.notation import write_fen

TWO_UP = ((3, 1), (4, 2), (5, 3))
AGAINST_ONE = ((3, 1), (4, 1), (5, 1))
# The steady player is level 3 without its habit of easing off.
FINISHERS = {"the beginner": "beginner", "a steady player": "3:when_ahead=null"}


def wins(
    names: tuple[str, str], kings: tuple[tuple[int, int], ...], ruleset: Ruleset, draws: Draws, games: int
) -> float:
    """The first player's share of wins, from kings on random squares with no capture at hand."""
    rng, both = random.Random(0), dict(zip(Side, map(players.make, names), strict=True))
    won: list[bool] = []
    while len(won) < games:
        more, fewer = kings[len(won) % len(kings)]
        squares = rng.sample(ruleset.board.squares, more + fewer)
        position = Position(
            Side.RED, frozenset(squares[:more]), frozenset(squares[more:]), frozenset(squares)
        )
        game = Game(ruleset, draws, write_fen(position, ruleset))
        if game.outcome or game.legal_moves()[0].captured:
            continue
        while not (outcome := game.outcome):
            game.play(both[game.state.turn](game, rng.getrandbits(32)))
        won.append(outcome.winner is Side.RED)
    return sum(won) / games


def main() -> None:
    parser = argparse.ArgumentParser(description="Play out endings in which one side is far ahead.")
    parser.add_argument("ruleset", type=Ruleset, choices=list(Ruleset))
    parser.add_argument("--draws", type=Draws, choices=list(Draws), default=Draws.TOURNAMENT)
    parser.add_argument("--games", type=int, default=90)
    asked = parser.parse_args()
    rules, levels = (asked.ruleset, asked.draws, asked.games), "1234"
    print(f"{'Level':36}", *(f"{level:>5}" for level in levels))
    for name, finisher in FINISHERS.items():
        shares = [wins((finisher, level), TWO_UP, *rules) for level in levels]
        print(
            f"{f'Two down, loses to {name}':36}",
            *(f"{share:5.0%}" for share in shares),
            flush=True,
        )
    shares = [wins((level, "beginner"), AGAINST_ONE, *rules) for level in levels]
    print(f"{'Catches a lone king of the beginner':36}", *(f"{share:5.0%}" for share in shares))


if __name__ == "__main__":
    main()
