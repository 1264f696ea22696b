"""What the study tools ask of the search."""

import math
from itertools import pairwise

import pytest

from games.ai.analysis import Limit, Options, analyse_state
from games.ai.scores import Proven, Result, ResultIn, Score, Value
from games.ai.tuning import NO_PRUNING
from games.engine import Game, Ruleset
from tests.support.positions import random_game

FROM_WORST_TO_BEST = [
    ResultIn(Result.LOSS, 2),
    ResultIn(Result.LOSS, 120),
    Proven(Result.LOSS),
    Value(-900),
    Proven(Result.DRAW),
    Value(1),
    Proven(Result.WIN),
    ResultIn(Result.WIN, 121),
    ResultIn(Result.WIN, 1),
]


def test_scores_are_ordered_and_change_sides():
    assert all(worse < better for worse, better in pairwise(FROM_WORST_TO_BEST))
    assert [-score for score in FROM_WORST_TO_BEST[1:5]] == [
        ResultIn(Result.WIN, 120),
        Proven(Result.WIN),
        Value(900),
        Proven(Result.DRAW),
    ]
    assert Value(0) <= Proven(Result.DRAW) <= Value(0)
    assert all(Score.from_rank(int(score)) == score for score in FROM_WORST_TO_BEST if score)


@pytest.mark.parametrize(
    ("fen", "kind"),
    [
        (None, Value),
        ("B:WK28,K32:BK1,K3,K4", Proven),
        ("B:W21,32:B9,16,17", ResultIn),
        ("B:WK32:BK1,K4", ResultIn),
    ],
)
def test_a_score_says_how_much_is_known(fen, kind):
    assert type(analyse_state(Game(draws="tournament", fen=fen).state, Limit(nodes=5_000)).score) is kind


@pytest.mark.parametrize(
    "bad", [{}, {"nodes": 0}, {"depth": -1}, {"seconds": math.inf}, {"seconds": math.nan}]
)
def test_a_limit_must_limit(bad):
    with pytest.raises(ValueError, match=next(iter(bad), "needs a limit")):
        Limit(**bad)


def test_the_first_limit_that_is_reached_stops_the_search():
    assert analyse_state(Game().state, Limit(nodes=10**9, depth=4)).depth == 4
    assert 5_000 <= analyse_state(Game().state, Limit(nodes=5_000, depth=50)).nodes < 5_100


@pytest.mark.parametrize("ruleset", Ruleset)
@pytest.mark.parametrize("seed", range(8))
def test_the_three_lines_are_the_three_best_moves(ruleset, seed):
    state, limit = random_game(seed, turns=8, ruleset=ruleset).state, Limit(depth=4)
    options = Options(tuning=NO_PRUNING)
    alone = {
        move: analyse_state(state, limit, bonuses={move: 0}, options=options).score
        for move in state.legal_moves
    }
    lines = analyse_state(state, limit, lines=3, options=options).lines
    assert [line.score for line in lines] == sorted(alone.values(), reverse=True)[:3]
    assert [alone[line.moves[0]] for line in lines] == [line.score for line in lines]
    assert len({line.moves[0] for line in lines}) == len(lines)


@pytest.mark.parametrize("nodes", [1, 300, 1_000, 7_000, 50_000])
def test_lines_are_in_order_wherever_the_search_stops(nodes):
    for seed in range(12):
        scores = [
            line.score
            for line in analyse_state(random_game(seed, turns=6).state, Limit(nodes), lines=3).lines
        ]
        assert scores == sorted(scores, reverse=True)


@pytest.mark.parametrize("fen", ["B:W30,K32:BK22,K23,K24", "W:WK23,K27:B12,K28", "B:WK22,K23:B13,K14,K15"])
def test_an_ending_has_three_lines_too(fen):
    lines = analyse_state(Game(draws="tournament", fen=fen).state, Limit(nodes=20_000), lines=3).lines
    results = [line.score.result for line in lines]
    assert len({line.moves[0] for line in lines}) == 3
    assert results == sorted(results, reverse=True)


@pytest.mark.parametrize(
    ("fen", "turns"),
    [
        ("W:WK1,K2,11,K19,21,22,23,24,25,27,28,32:B9,13,18", 3),
        ("B:W9,10,17,29:B1,5,7,12,15,18,19,22,K30,K31", 5),
        ("W:WK1,K2,K3,12,20,21,23,24,29:B10,15", 5),
        ("B:WK8,13:B2,6,9,10,16,19,22,K23,24,K29,K30", 7),
    ],
)
def test_a_side_that_is_far_ahead_sees_a_quick_win(fen, turns):
    found = analyse_state(Game("american", "tournament", fen).state, Limit(nodes=150_000))
    assert found.score == ResultIn(Result.WIN, turns)


@pytest.mark.parametrize("table_bits", [18, 19, 21])
def test_one_iteration_does_not_take_sixty_times_the_nodes_of_the_last(table_bits):
    """Each of these took over 60 million nodes when the best move was searched in an open window."""
    state = Game("american", "tournament", "B:W14,15,19,22,25,26,30,31,32:B1,2,3,4,5,6,12,13,20").state
    assert analyse_state(state, Limit(10_000_000, 29), options=Options(table_bits=table_bits)).depth == 29
