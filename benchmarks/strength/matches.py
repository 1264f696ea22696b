"""Plays two players against each other, each opening once with each colour."""

import math
import random
import statistics
import time
from dataclasses import dataclass, field
from functools import cache

from tqdm import tqdm

from benchmarks.strength.players import Player
from games.ai.analysis import analyse
from games.engine import Draws, Game, Move, Ruleset, Side, State

# In hundredths of a man, by rules of thumb, so that the network under test does not pick its own openings.
BALANCED = 30


@cache
def openings(ruleset: Ruleset) -> list[tuple[Move, ...]]:
    """The balanced three-move openings, without transpositions, in a fixed shuffled order."""
    lines: dict[State, tuple[Move, ...]] = {State(ruleset, Draws.TOURNAMENT): ()}
    for _ in range(3):
        lines = {
            state.after(move): (*line, move) for state, line in lines.items() for move in state.legal_moves
        }
    fair = [
        line
        for state, line in lines.items()
        if abs(analyse(state, nodes=100_000, expert=False).score) <= BALANCED
    ]
    random.Random(0).shuffle(fair)
    return fair


@dataclass
class Tally:
    """From the first player's side."""

    points: list[float] = field(default_factory=list)
    thinking: tuple[list[float], list[float]] = field(default_factory=lambda: ([], []))

    @property
    def score(self) -> float:
        return statistics.fmean(self.points)

    @property
    def margin(self) -> float:
        """95%, over pairs of games, since the two games of an opening are not independent."""
        pairs = [(a + b) / 2 for a, b in zip(self.points[::2], self.points[1::2], strict=False)]
        return 1.96 * statistics.stdev(pairs) / math.sqrt(len(pairs)) if len(pairs) > 1 else 1

    @property
    def rating_gap(self) -> float:
        return 400 * math.log10(self.score / (1 - self.score)) if 0 < self.score < 1 else math.nan

    def __str__(self) -> str:
        wins, draws, losses = (self.points.count(points) for points in (1, 0.5, 0))
        first, second = (1000 * statistics.fmean(times or [0]) for times in self.thinking)
        return (
            f"+{wins} ={draws} -{losses}  {self.score:.1%} ± {self.margin:.1%}  {self.rating_gap:+.0f} Elo  "
            f"({first:.1f} and {second:.1f} ms for a move that is not forced)"
        )


def play_match(
    players: tuple[Player, Player],
    ruleset: Ruleset,
    games: int,
    seed: int = 0,
    draws: Draws = Draws.TOURNAMENT,
) -> Tally:
    tally, rng = Tally(), random.Random(seed)
    for player in players:
        player(Game(ruleset, draws), 0)  # Compiling and loading are not thinking.
    progress = tqdm(range(games), unit="game", leave=False)
    for number in progress:
        game, first_side = Game(ruleset, draws), list(Side)[number % 2]
        for move in openings(ruleset)[number // 2 % len(openings(ruleset))]:
            game.play(move)
        while not (outcome := game.outcome):
            mover = int(game.state.turn is not first_side)
            began = time.perf_counter()
            move = players[mover](game, rng.getrandbits(32))
            if len(game.legal_moves()) > 1:
                tally.thinking[mover].append(time.perf_counter() - began)
            game.play(move)
        tally.points.append({first_side: 1.0, None: 0.5}.get(outcome.winner, 0.0))
        progress.set_postfix_str(str(tally))
    return tally
