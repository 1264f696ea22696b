"""The five levels, and the opponent's decisions."""

import random
from dataclasses import dataclass

from games.ai.analysis import analyse
from games.engine import Draws, Game, Move, Ruleset, Side, State
from games.engine.board import START


@dataclass(frozen=True)
class Level:
    """A budget of nodes, so that a busy server plays no weaker.

    A weak level errs as a person does. It looks only `depth` turns ahead, so it sees a hanging piece but
    not a shot. Each move's score gets Gaussian `noise`, so it misjudges close choices rather than throwing
    in random blunders. And on a share of its turns, `shyness`, it dislikes offering a piece at all.
    """

    name: str
    summary: str
    nodes: int
    noise: int
    depth: int | None = None
    shyness: float = 0
    expert: bool = False
    contempt: int = 0


LEVELS = {
    1: Level("relaxed", "for your first games", nodes=2_000, noise=55, depth=1, shyness=0.75),
    2: Level("easy-going", "falls for two-for-one shots", nodes=2_000, noise=17, depth=1, expert=True),
    3: Level("steady", "seldom gives a piece away", nodes=4_000, noise=16, depth=3, expert=True),
    4: Level("sharp", "sacrifices to win more back", nodes=2_000, noise=3, expert=True),
    5: Level("merciless", "plays as well as it can", nodes=3_000_000, noise=0, expert=True, contempt=4),
}

# From the gaps that benchmarks.ladder measures, with level 3 at 1500. Standard draws end many games that
# the stronger side would win, so the levels stand closer under them.
RATINGS = {
    Ruleset.AMERICAN: {
        Draws.STANDARD: {1: 1060, 2: 1220, 3: 1500, 4: 1690, 5: 1780},
        Draws.TOURNAMENT: {1: 780, 2: 1060, 3: 1500, 4: 1980, 5: 2450},
    },
    Ruleset.INTERNATIONAL: {
        Draws.STANDARD: {1: 900, 2: 1110, 3: 1500, 4: 1780, 5: 1960},
        Draws.TOURNAMENT: {1: 840, 2: 1080, 3: 1500, 4: 1850, 5: 2180},
    },
}

# Far ahead, even a beginner knows what to do, and noise would only make it wander.
_HUNTING_LEAD = 2
_HUNTED_PIECES = 3
_HUNTING_DEPTH = 5

# The most that a move may fall short of the best and still be picked, so that no two games are alike.
_FIRST_MOVES_LEEWAY = 20
_OPENING_LEEWAY = 6
_OPENING_PIECES = 20

# Enough to outweigh a two-for-one.
_DISLIKE = 150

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
    own, enemy = (len(state.position.pieces(side)) for side in (state.turn, state.turn.opponent))
    noise, depth = chosen.noise, chosen.depth
    if enemy <= _HUNTED_PIECES and own >= enemy + _HUNTING_LEAD:
        noise, depth = min(noise, 1), depth and _HUNTING_DEPTH
    bonuses = {move: round(rng.gauss(0, noise) + rng.uniform(0, _leeway(state))) for move in moves}
    if rng.random() < chosen.shyness:
        for move in moves:
            if _offers_a_piece(state, move):
                bonuses[move] -= _DISLIKE
    nodes = chosen.nodes if seconds is None else None
    return analyse(
        state,
        nodes=nodes,
        depth=depth,
        seconds=seconds,
        bonuses=bonuses,
        expert=chosen.expert,
        contempt=chosen.contempt,
    ).move


def _offers_a_piece(state: State, move: Move) -> bool:
    return not move.captured and any(reply.captured for reply in state.after(move).legal_moves)


def _leeway(state: State) -> int:
    occupied = state.position.red | state.position.black
    if len(occupied ^ (START.red | START.black)) <= 6:  # Each move changes two squares.
        return _FIRST_MOVES_LEEWAY
    return _OPENING_LEEWAY if len(occupied) >= _OPENING_PIECES else 1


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
