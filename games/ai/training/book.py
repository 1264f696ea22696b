"""Makes the opening book. It searches the positions that a game is likeliest to reach."""

import heapq
import math
from collections.abc import Iterator
from itertools import count

from tqdm import tqdm

from games.ai.analysis import Limit, analyse_state
from games.engine import Draws, Game, Move, Ruleset, State
from games.engine.american_openings import BALLOTS
from games.engine.rulesets import PLAYED_FROM_THE_DECK

# How far below the best a book move may score, in hundredths of a man. The first turns can bear more.
_FIRST_TURNS, _FIRST_MARGIN, _MARGIN = 3, 22, 8
# A game with no deck of ballots gets its variety from a wider margin in its next turns.
_VARIED_TURNS, _VARIED_MARGIN = 6, 14
_MOST_MOVES = 5
_GLANCE = Limit(nodes=20_000)
# A reply that gives away this much is taken to be e times less likely than the best.
_CARELESSNESS = 25


def make(ruleset: Ruleset, positions: int, limit: Limit) -> str:
    """The book's text."""
    waiting: list[tuple[float, int, int, State]] = []
    arrivals = count()

    def expect(state: State, turns: int, chance: float) -> None:
        heapq.heappush(waiting, (-chance, next(arrivals), turns, state))

    def expect_replies(state: State, turns: int, chance: float) -> None:
        for share, reached in _replies(state):
            expect(reached, turns + 1, chance * share)

    for opening in [(), *(BALLOTS if ruleset in PLAYED_FROM_THE_DECK else ())]:
        game, chance = Game(ruleset, Draws.NONE), 1 / len(BALLOTS) if opening else 1
        for text in opening:
            game.play(text)
        expect(game.state, len(opening), chance)
        expect_replies(game.state, len(opening), chance)

    book: dict[str, list[Move]] = {}
    with tqdm(desc=f"{ruleset.label} book", total=positions, unit="position") as progress:
        while len(book) < positions:
            priority, _, turns, state = heapq.heappop(waiting)
            if state.fen in book or state.outcome:
                continue
            moves = list(state.legal_moves)
            if len(moves) > 1:
                moves = book[state.fen] = _sound_moves(state, limit, _margin(ruleset, turns))
                progress.update()
            for move in moves:
                expect_replies(state.after(move), turns + 1, -priority / len(moves))
    return "".join(f"{fen} {' '.join(map(str, moves))}\n" for fen, moves in book.items())


def _margin(ruleset: Ruleset, turns: int) -> int:
    if turns < _FIRST_TURNS:
        return _FIRST_MARGIN
    return _VARIED_MARGIN if turns < _VARIED_TURNS and ruleset not in PLAYED_FROM_THE_DECK else _MARGIN


def _sound_moves(state: State, limit: Limit, margin: int) -> list[Move]:
    lines = analyse_state(state, limit, lines=_MOST_MOVES).lines
    return [line.moves[0] for line in lines if line.score >= lines[0].score - margin]


def _replies(state: State) -> Iterator[tuple[float, State]]:
    """Where each of the opponent's moves leads, and the chance that it is played."""
    if state.outcome:
        return
    lines = analyse_state(state, _GLANCE, lines=len(state.legal_moves)).lines
    weights = [math.exp((line.score - lines[0].score) / _CARELESSNESS) for line in lines]
    for line, weight in zip(lines, weights, strict=True):
        yield weight / sum(weights), state.after(line.moves[0])
