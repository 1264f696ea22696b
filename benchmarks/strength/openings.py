"""Where a match's games start."""

import random

from games.ai.analysis import Limit, Options, analyse_state
from games.engine import Draws, Game, Move, Ruleset, State
from games.engine.american_openings import BALLOTS
from games.engine.rulesets import PLAYED_FROM_THE_DECK

_DECK = random.Random(0).sample(BALLOTS, len(BALLOTS))

_TURNS_AFTER_A_BALLOT = 4
_TURNS_FROM_THE_START = 6
# By rules of thumb, so that the network under test does not pick its own openings.
_JUDGE = Options(network=False)
_PLAYABLE = 40


def choose(ruleset: Ruleset, draws: Draws, number: int, rng: random.Random, *, varied: bool) -> list[Move]:
    """A ballot, and random turns after it if `varied`. A game that has no deck gets only random turns."""
    has_deck = ruleset in PLAYED_FROM_THE_DECK
    while True:
        game = Game(ruleset, draws)
        for move in _DECK[number % len(_DECK)] if has_deck else ():
            game.play(move)
        if has_deck and not varied:
            return game.moves
        for _ in range(_TURNS_AFTER_A_BALLOT if has_deck else _TURNS_FROM_THE_START):
            game.play(rng.choice(game.legal_moves()))
        if _is_playable(game.state, 2_000) and (has_deck or _is_even(game.state)):
            return game.moves


def _is_playable(state: State, nodes: int) -> bool:
    return abs(analyse_state(state, Limit(nodes=nodes), options=_JUDGE).score) <= _PLAYABLE


def _is_even(state: State) -> bool:
    """No exchange is under way, and a longer search finds no shot."""
    position = state.position
    is_settled = len(position.red) == len(position.black) and not state.legal_moves[0].captured
    return is_settled and _is_playable(state, 50_000)
