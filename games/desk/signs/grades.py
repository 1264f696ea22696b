"""Compares a player's moves with the engine's. It needs no Django, so the benchmark runs this same code."""

from collections.abc import Iterable
from enum import Enum, auto
from typing import NamedTuple, Self

from games.ai import book
from games.ai.analysis import Limit, analyse_state
from games.engine import Game, Move, Side, State

# About as deep as level 4. A move that either finds is obvious, since one alone misses many by chance.
QUICK = (Limit(nodes=5_000), Limit(nodes=10_000))
DEEP = Limit(nodes=300_000)
# In hundredths of a man.
DECIDED_LEAD = 150
MISTAKE_LOSS = 10
# In an ending many moves are equally good, and the tablebase picks any of them.
FEWEST_PIECES = 8
MOST_TURNS = 80


class Grade(Enum):
    OBVIOUS = auto()
    FOUND = auto()  # The deep search's move, which the quick ones missed.
    OTHER = auto()
    MISTAKE = auto()
    DECIDED = auto()  # The rest of the game is left out.


class Tally(NamedTuple):
    """`choices` counts every move that was not left out, so it includes the other two."""

    choices: int
    found: int
    mistakes: int

    @classmethod
    def of(cls, grades: Iterable[Grade]) -> Self:
        count = list(grades).count
        found, mistakes = count(Grade.FOUND), count(Grade.MISTAKE)
        return cls(found + count(Grade.OTHER) + mistakes, found, mistakes)


def is_past_grading(state: State, ply: int) -> bool:
    return ply >= MOST_TURNS or state.position.piece_count < FEWEST_PIECES


def moves_to_grade(game: Game, side: Side, opening_turns: int) -> list[tuple[State, Move]]:
    """That side's moves, without the ballot, the book, the forced ones and the ending."""
    return [
        (state, played)
        for ply, (state, played) in enumerate(zip(game.states, game.moves, strict=False))
        if ply >= opening_turns
        and state.turn is side
        and not is_past_grading(state, ply)
        and len(state.legal_moves) > 1
        and not book.moves_for(state)
    ]


def grade(state: State, played: Move) -> Grade:
    best = analyse_state(state, DEEP)
    if abs(best.score) > DECIDED_LEAD:
        return Grade.DECIDED
    if played == best.move:
        is_obvious = any(played == analyse_state(state, limit).move for limit in QUICK)
        return Grade.OBVIOUS if is_obvious else Grade.FOUND
    # To the same depth, or the two scores could not be compared.
    own = analyse_state(state, Limit(nodes=DEEP.nodes, depth=max(1, best.depth)), bonuses={played: 0})
    return Grade.MISTAKE if best.score - own.score >= MISTAKE_LOSS else Grade.OTHER
