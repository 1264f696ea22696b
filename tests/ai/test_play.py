import random
import subprocess
import sys
import threading
from dataclasses import replace
from types import SimpleNamespace

import pytest

from games.ai import advice, choose_move, driver, levels
from games.ai.analysis import Limit, Options, analyse_state
from games.ai.workspace import workspace_for
from games.engine import Draws, Game, GameOverError, Ruleset, Side, State
from games.engine.notation import read_fen
from tests.support.positions import RED_WINS_IN_ONE, played, random_game

# 3-8 gives one man to 20x11, and 8x15x22 takes two.
TWO_FOR_ONE = "B:W5,18,20,29,32:B1,3,4,10,16"


@pytest.mark.parametrize("ruleset", Ruleset)
@pytest.mark.parametrize("level", levels.LEVELS)
def test_a_seed_repeats_a_legal_move(ruleset, level):
    game = random_game(level, turns=10, ruleset=ruleset)
    move = choose_move(game, level, seed=7)
    assert move in game.legal_moves()
    assert choose_move(game, level, seed=7) == move


@pytest.mark.parametrize("ruleset", Ruleset)
def test_level_3_beats_a_random_mover(ruleset):
    for seed in range(6):
        rng, game, side = random.Random(seed), Game(ruleset, "tournament"), list(Side)[seed % 2]
        while not game.outcome:
            game.play(
                choose_move(game, 3, seed) if game.state.turn is side else rng.choice(game.legal_moves())
            )
        assert game.outcome.winner is side


@pytest.mark.parametrize("level", [4, 5])
def test_strong_levels_give_one_man_for_two(level):
    assert str(choose_move(Game(fen=TWO_FOR_ONE), level, seed=1)) == "3-8"


def test_captures_are_resolved_before_a_position_is_judged():
    # 15-18 is safe-looking at depth one, but loses the man to 22x15.
    assert str(analyse_state(Game(fen="B:W22,29:B1,15").state, Limit(depth=1)).move) != "15-18"


def test_a_blockade_is_seen_as_a_win():
    found = analyse_state(Game(fen="W:WK27,30:B28").state, Limit(depth=4))
    assert (str(found.move), found.score.is_win) == ("27-32", True)


def test_the_search_knows_the_draw_count():
    position = read_fen("B:WK32,K28:BK1,K2,K3,K4", Ruleset.AMERICAN)
    assert (
        analyse_state(State(Ruleset.AMERICAN, Draws.STANDARD, position, quiet=18), Limit(depth=6)).score == 0
    )
    assert (
        analyse_state(State(Ruleset.AMERICAN, Draws.TOURNAMENT, position, quiet=18), Limit(depth=6)).score
        > 100
    )


def test_the_search_knows_that_one_piece_each_is_a_draw():
    fen = "B:W22,K29:BK18"
    assert analyse_state(Game(draws="standard", fen=fen).state, Limit(depth=6)).score == 0
    assert analyse_state(Game(draws="tournament", fen=fen).state, Limit(depth=6)).score.is_loss


def test_the_weaker_side_takes_a_repetition():
    game = played("1-5 32-28 5-1 28-32 1-5 32-28 5-1", draws="tournament", fen="B:WK32,K29:BK1,K2,K3,K4")
    assert str(choose_move(game, 4, seed=1)) == "28-32"


def test_a_time_limit_gives_a_legal_move():
    out_of_book = Game(fen=TWO_FOR_ONE)
    assert choose_move(out_of_book, seconds=0.01) in out_of_book.legal_moves()


@pytest.mark.parametrize("nodes_in_time", [0, 200_000])
def test_a_search_goes_on_until_its_time_is_up_and_then_stops(monkeypatch, nodes_in_time):
    """Time is counted in nodes here, so that a slow machine changes nothing."""
    work, alarms = workspace_for(Ruleset.AMERICAN, Draws.STANDARD), []

    class Clock(threading.Event):
        def wait(self, seconds):
            while work["nodes"] < nodes_in_time and not super().wait(0.001):
                pass
            alarms.append((seconds, not self.is_set()))

    monkeypatch.setattr(driver, "threading", SimpleNamespace(Event=Clock, Thread=threading.Thread))
    # Level 1 would stop after 2,000 nodes, and with no limit on depth only the clock can end this search.
    monkeypatch.setitem(levels.LEVELS, 1, replace(levels.LEVELS[1], limit=Limit(2_000), oversight=0))
    assert choose_move(Game(), level=1, seconds=3600) in Game().legal_moves()
    assert alarms == [(3600, True)]


def test_bad_arguments_are_named():
    with pytest.raises(ValueError, match="level"):
        choose_move(Game(), level=6)
    with pytest.raises(ValueError, match="seconds"):
        choose_move(Game(), seconds=-1)
    with pytest.raises(GameOverError):
        choose_move(played("15x22", fen=RED_WINS_IN_ONE))


def test_draws_are_accepted_only_late_and_when_not_better():
    assert not advice.accepts_draw(Game().state, Side.BLACK, turns_played=0)
    red_ahead = Game(draws="tournament", fen="B:WK32,K28:BK1,K2,K3,K4").state
    assert advice.accepts_draw(red_ahead, Side.BLACK, turns_played=60)
    assert not advice.accepts_draw(red_ahead, Side.RED, turns_played=60)


def test_importing_the_ai_loads_neither_django_nor_numba():
    check = "import sys, games.ai; sys.exit('django' in sys.modules or 'numba' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check], check=False).returncode == 0


@pytest.mark.parametrize("ruleset", ["american", "international", "russian", "international-10"])
def test_level_5_varies_its_openings_against_a_fixed_opponent(ruleset, monkeypatch):
    monkeypatch.setitem(levels.LEVELS, 5, replace(levels.LEVELS[5], limit=Limit(10_000)))
    lines = set()
    for seed in range(20):
        rng, game = random.Random(seed), Game(ruleset, "tournament")
        while len(game.moves) < 60 and not game.outcome:
            is_ours = game.state.turn is Side.RED
            game.play(choose_move(game, 5, rng.getrandbits(32)) if is_ours else choose_move(game, 4, seed=0))
        lines.add(tuple(game.moves))
    assert len(lines) == 20
    assert len({line[:8] for line in lines}) >= 8


def test_ahead_level_5_resets_the_count_in_time():
    ahead = State(
        Ruleset.AMERICAN, Draws.STANDARD, read_fen("B:WK28,K31:B1,K20,K23,K24", Ruleset.AMERICAN), quiet=18
    )
    assert str(levels.move_for(ahead, 5, seed=1)) == "24-27"


@pytest.mark.parametrize("level", [4, 5])
def test_strong_levels_trade_at_a_small_cost_rather_than_let_the_count_run_out(level):
    # Red is a little worse after any trade, and any other move lets Black draw at once.
    position = read_fen("B:W18,21,23,24,26-32:B1-10,12", Ruleset.AMERICAN)
    state = State(Ruleset.AMERICAN, Draws.STANDARD, position, quiet=18)

    def forces_a_capture(move):
        return bool(state.after(move).legal_moves[0].captured)

    assert not forces_a_capture(analyse_state(state, Limit(50_000)).move)
    assert forces_a_capture(levels.move_for(state, level, seed=1))
    assert forces_a_capture(analyse_state(state, Limit(50_000), options=Options(draw_aversion=40)).move)


def test_a_piece_is_not_given_away_just_because_the_count_draws_either_way():
    state = State(
        Ruleset.AMERICAN, Draws.STANDARD, read_fen("B:WK22,K29,K32:BK1,K4,K14", Ruleset.AMERICAN), quiet=14
    )
    lines = analyse_state(state, Limit(20_000), lines=7).lines
    assert {str(line.moves[0]): line.score for line in lines[-2:]} == {"14-17": -1, "14-18": -1}
