import lzma
import random
from dataclasses import replace

import pytest

from games.ai import book, choose_move
from games.ai.analysis import Limit, analyse_state
from games.engine import Draws, Game, Ruleset, State
from games.engine.notation import read_fen


def book_states(ruleset):
    fens = book.parse(lzma.decompress(book.path_of(ruleset).read_bytes()).decode())
    return [State(ruleset, Draws.TOURNAMENT, read_fen(fen, ruleset)) for fen in fens]


@pytest.mark.parametrize("ruleset", Ruleset)
def test_the_book_answers_every_first_move_and_holds_only_legal_moves(ruleset):
    start = Game(ruleset).state
    assert len(book.moves_for(start)) >= 3
    assert all(book.moves_for(start.after(move)) for move in start.legal_moves)
    assert all(book.moves_for(state) for state in book_states(ruleset))


@pytest.mark.parametrize("ruleset", Ruleset)
def test_book_moves_are_sound(ruleset):
    limit = Limit(nodes=500_000)
    for state in random.Random(0).sample(book_states(ruleset), 12):
        best = analyse_state(state, limit).score
        for move in book.moves_for(state):
            assert analyse_state(state, limit, bonuses={move: 0}).score > best - 25, (state.fen, move)


def test_level_5_plays_every_first_move_of_the_book_and_no_other():
    assert {choose_move(Game(), 5, seed) for seed in range(60)} == set(book.moves_for(Game().state))


def test_the_book_is_not_used_when_the_draw_count_is_nearly_up():
    assert book.moves_for(replace(Game().state, quiet=15)) == []
