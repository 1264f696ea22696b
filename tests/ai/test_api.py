"""What docs/python.md offers to other programs, beyond its own examples."""

import json
import pickle
import threading

import pytest

from games.ai import Result, analyse, choose_move, parallel, probe
from games.ai.analysis import Limit, Options, analyse_state
from games.ai.scores import Proven, ResultIn, Value
from games.engine import Game, GameOverError, Ruleset
from tests.support.positions import random_game


@pytest.mark.parametrize("ruleset", Ruleset)
def test_analysis_gives_a_legal_line_and_leaves_the_game_alone(ruleset):
    game = random_game(3, turns=8, ruleset=ruleset, draws="tournament")
    found, twin = analyse(game, seconds=0.02), game.copy()
    assert tuple(map(twin.play, found.line))[:1] == (found.move,)
    assert (found.depth > 0, len(game.moves)) == (True, 8)


def test_the_score_is_a_number_for_the_side_to_move():
    ahead, behind = (analyse(Game(draws="none", fen=f"{side}:W21-31:B1-12"), depth=6).score for side in "BW")
    assert 60 < ahead < 400
    assert -400 < behind < -60
    assert (json.dumps(ahead), f"{ahead}", ahead.result) == (str(int(ahead)), str(ahead + 0), None)


@pytest.mark.parametrize("score", [Value(0), Proven(Result.DRAW), ResultIn(Result.LOSS, 7)])
def test_a_score_can_be_sent_to_another_process(score):
    assert repr(pickle.loads(pickle.dumps(score))) == repr(score)
    assert score == int(score)


def test_an_even_estimate_is_not_a_proven_draw():
    assert Value(0) != Proven(Result.DRAW)


def test_one_thread_repeats_its_result_whatever_came_before():
    first = analyse(Game(), depth=9, threads=1)
    analyse(Game(), seconds=0.05, threads=1)
    assert analyse(Game(), depth=9, threads=1) == first


def test_a_timed_search_starts_from_the_last_one_only_under_the_same_rules():
    def nodes(ruleset):
        return analyse(Game(ruleset, "tournament"), seconds=60, depth=14, threads=1).nodes

    nodes("pool")
    afresh, again = nodes("american"), nodes("american")
    nodes("international")
    assert again < afresh
    assert nodes("american") == afresh


def test_several_threads_find_the_same_forced_win():
    game = Game("american", "tournament", "B:WK8,13:B2,6,9,10,16,19,22,K23,24,K29,K30")
    # Many times, since chance decides whether the threads see a slower win first.
    scores = {analyse(game, nodes=150_000, threads=count).score for count in (1, 2, 5) * 30}
    assert scores == {ResultIn(Result.WIN, 7)}


def test_helpers_give_way_and_the_search_goes_on():
    alive = []

    def report(found):
        if found.depth == 3:
            parallel.give_way()
            for thread in list(parallel._at_work):
                thread.join(60)
                alive.append(thread.is_alive())
        if found.depth == 8:
            limit.stop.set()

    limit = Limit(stop=threading.Event())
    found = analyse_state(Game().state, limit, options=Options(threads=3), report=report)
    assert (alive, found.depth >= 8, parallel._at_work) == ([False, False], True, {})


@pytest.mark.parametrize("fen", ["B:WK32:BK1,K4", "B:WK28,K32:BK1,K3,K4", "W:WK28,K32:BK1,K3,K4"])
def test_following_the_probe_keeps_its_result_to_the_end(fen):
    game = Game(draws="tournament", fen=fen)
    assert {line.moves[0] for line in probe(game).lines} == set(game.legal_moves())
    assert probe(game).score.result == (Result.WIN if fen[0] == "B" else Result.LOSS)
    while not game.outcome:
        game.play(probe(game).move)
    assert game.outcome.winner == "red"


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: analyse("B:W21:B1"), TypeError, "must be a games.engine.Game"),
        (lambda: choose_move(Game().state), TypeError, "must be a games.engine.Game"),
        (lambda: analyse(Game(), "1"), ValueError, "seconds must be a positive number"),
        (lambda: analyse(Game(), depth=2.5), ValueError, "depth must be a whole number"),
        (lambda: analyse(Game(), lines=0), ValueError, "lines must be a whole number"),
        (lambda: analyse(Game(), threads=1000), ValueError, "threads must be a whole number from 1 to 64"),
        (lambda: analyse(Game(fen="W:W:B1")), GameOverError, "The game is over"),
        (lambda: probe(Game()), ValueError, "up to 5 pieces, and this position has 24"),
    ],
)
def test_an_error_names_its_cause(call, error, words):
    with pytest.raises(error, match=words):
        call()
