"""The five levels, and the opponent's decisions."""

import random
from collections.abc import Mapping
from dataclasses import dataclass

from games.ai.analysis import analyse
from games.engine import Game, Move, Ruleset, Side, State


@dataclass(frozen=True)
class Level:
    """A budget of nodes, so that a busy server plays no weaker.

    Each move's score gets Gaussian `noise`: a weak level misjudges close choices as a person
    does, rather than throwing in random blunders.
    """

    name: str
    summary: str
    nodes: int
    depth: int | None
    noise: int
    ratings: Mapping[Ruleset, int]


LEVELS = {
    1: Level(
        "relaxed", "for your first games", nodes=500, depth=1, noise=60, ratings=dict.fromkeys(Ruleset, 800)
    ),
    2: Level(
        "easy-going",
        "falls for two-for-one shots",
        nodes=1_000,
        depth=1,
        noise=12,
        ratings=dict.fromkeys(Ruleset, 1150),
    ),
    3: Level(
        "steady",
        "seldom gives a piece away",
        nodes=5_000,
        depth=4,
        noise=8,
        ratings=dict.fromkeys(Ruleset, 1500),
    ),
    4: Level(
        "sharp",
        "sacrifices to win more back",
        nodes=100_000,
        depth=None,
        noise=3,
        ratings=dict.fromkeys(Ruleset, 1850),
    ),
    5: Level(
        "merciless",
        "plays as well as it can",
        nodes=5_000_000,
        depth=None,
        noise=1,
        ratings=dict.fromkeys(Ruleset, 2200),
    ),
}

_ADVICE_NODES = 400_000
_WELL_ALONG_TURNS = 40
_FEW_PIECES = 8
_LEVEL_SCORE = 10


def choose_move(game: Game, level: int = 5, seed: int | None = None, seconds: float | None = None) -> Move:
    """The AI's move. A seed repeats it, unless `seconds` replaces the level's budget by a time."""
    return move_for(game.state, level, seed, seconds)


def move_for(state: State, level: int, seed: int | None = None, seconds: float | None = None) -> Move:
    if level not in LEVELS:
        raise ValueError(f"level must be 1, 2, 3, 4 or 5, not {level!r}.")
    if len(state.legal_moves) == 1:
        return state.legal_moves[0]
    chosen = LEVELS[level]
    rng = random.Random(seed)
    moves = rng.sample(state.legal_moves, len(state.legal_moves))
    bonuses = {move: round(rng.gauss(0, chosen.noise)) for move in moves}
    nodes = chosen.nodes if seconds is None else None
    return analyse(state, nodes=nodes, depth=chosen.depth, seconds=seconds, bonuses=bonuses).move


def hint_for(state: State) -> Move:
    return analyse(state, nodes=_ADVICE_NODES).move


def is_well_along(state: State, turns_played: int) -> bool:
    return turns_played >= _WELL_ALONG_TURNS or len(state.position.red | state.position.black) <= _FEW_PIECES


def accepts_draw(state: State, side: Side, turns_played: int) -> bool:
    """Only when the game is well along and the AI, playing `side`, is not better."""
    if not is_well_along(state, turns_played):
        return False
    score = analyse(state, nodes=_ADVICE_NODES).score
    return (score if state.turn is side else -score) <= _LEVEL_SCORE
