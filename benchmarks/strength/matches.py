"""Plays two players against each other, each opening once with each colour."""

import multiprocessing
import random
import time
from dataclasses import dataclass
from functools import cache, partial

from tqdm import tqdm

from benchmarks.strength import players
from benchmarks.strength.tally import Tally
from games.ai import perfect
from games.ai.analysis import Limit, Options, analyse
from games.engine import Draws, Game, Move, Ruleset, Side, State
from games.engine.american_openings import BALLOTS

_DECK = random.Random(0).sample(BALLOTS, len(BALLOTS))

_RANDOM_TURNS = 4
# In hundredths of a man, by rules of thumb, so that the network under test does not pick its own openings.
_PLAYABLE = 40
_WINNING_LEAD = 3
_SHUFFLING = 16


@dataclass(frozen=True)
class Conditions:
    """`varied` adds random turns to each opening, and `adjudicated` ends a game once it is decided."""

    ruleset: Ruleset
    draws: Draws = Draws.TOURNAMENT
    seconds: float | None = None
    nodes: int | None = None
    varied: bool = False
    adjudicated: bool = False
    seed: int = 0


def play_match(
    names: tuple[str, str],
    conditions: Conditions,
    games: int,
    jobs: int = 1,
    sprt: tuple[float, float] | None = None,
) -> Tally:
    """With `sprt`, it stops as soon as the test has a verdict."""
    tally = Tally()
    with multiprocessing.Pool(jobs) as pool:
        pairs = pool.imap(partial(_play_pair, names, conditions), range(games // 2))
        progress = tqdm(pairs, total=games // 2, unit="pair", leave=False, disable=None)
        for pair in progress:
            tally.add(pair)
            progress.set_postfix_str(str(tally), refresh=False)
            if sprt and tally.verdict(*sprt):
                break
    return tally


@cache
def _ready(name: str, conditions: Conditions) -> players.Player:
    player = players.make(name, conditions.seconds, conditions.nodes)
    player(Game(conditions.ruleset, conditions.draws, "B:W21-31:B1-11"), 0)  # Compiling is not thinking.
    return player


def _play_pair(names: tuple[str, str], conditions: Conditions, number: int) -> Tally:
    tally, rng = Tally(), random.Random(f"{conditions.seed} {number}")
    both = [_ready(name, conditions) for name in names]
    opening = _opening(conditions, number, rng)
    for first_side in Side:
        game = Game(conditions.ruleset, conditions.draws)
        for move in opening:
            game.play(move)
        while (result := _result(game.state, adjudicated=conditions.adjudicated)) is None:
            mover = int(game.state.turn is not first_side)
            began = time.perf_counter()
            move = both[mover](game, rng.getrandbits(32))
            if len(game.legal_moves()) > 1:
                tally.thinking[mover].append(time.perf_counter() - began)
            game.play(move)
        tally.points.append(result if game.state.turn is first_side else 1 - result)
    return tally


def _opening(conditions: Conditions, number: int, rng: random.Random) -> list[Move]:
    while True:
        game = Game(conditions.ruleset, conditions.draws)
        for move in _DECK[number % len(_DECK)]:
            game.play(move)
        if not conditions.varied:
            return game.moves
        for _ in range(_RANDOM_TURNS):
            game.play(rng.choice(game.legal_moves()))
        if (
            abs(analyse(game.state, Limit(nodes=2_000), options=Options(network=False)).score.rank)
            <= _PLAYABLE
        ):
            return game.moves


def _result(state: State, *, adjudicated: bool) -> float | None:
    """The points of the side to move, or None while the game goes on."""
    if state.outcome:
        return 0.0 if state.outcome.winner else 0.5
    if not adjudicated or state.legal_moves[0].captured:
        return None
    if perfect.covers(state):
        return (round(perfect.score(state).expected_result) + 1) / 2
    lead = 2 * len(state.position.pieces(state.turn)) - state.position.piece_count
    if state.quiet >= 2 and abs(lead) >= _WINNING_LEAD:
        return float(lead > 0)
    return 0.5 if state.quiet >= _SHUFFLING and lead == 0 else None
