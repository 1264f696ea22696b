"""What the AI has for each ruleset, and how it keeps them apart."""

from dataclasses import replace

import pytest

from games.ai import folders
from games.ai.analysis import Limit, analyse_state
from games.ai.builds import build_of
from games.ai.workspace import MAX_MOVES
from games.engine import Draws, Ruleset, State
from games.engine.board import Board
from games.engine.notation import read_fen
from games.engine.rulesets import Rules
from tests.support.national import BEFORE_THE_MAZE


def test_each_game_takes_the_simplest_build_that_can_play_it():
    names = [build_of(ruleset).name for ruleset in Ruleset]
    assert names == ["own"] * 2 + ["national8"] * 6 + ["national10"]


def test_no_game_is_searched_on_the_wrong_board():
    american = Ruleset.AMERICAN
    canadian = Rules("test-12", "Canadian", "", american.notation, american.draws, Board(size=12))
    with pytest.raises(ValueError, match="board of 12 rows"):
        build_of(canadian)


def test_a_search_keeps_nothing_of_another_rulesets():
    def search(ruleset):
        return analyse_state(State.start(ruleset), Limit(nodes=5_000))

    forward = {ruleset: search(ruleset) for ruleset in Ruleset}
    assert {ruleset: search(ruleset) for ruleset in reversed(Ruleset)} == forward


def test_a_kings_routes_count_toward_the_limit():
    ruleset = Ruleset.INTERNATIONAL_10
    state = State(ruleset, Draws.TOURNAMENT, read_fen(BEFORE_THE_MAZE, ruleset))
    # Counting positions alone would give one for each reply in a full list.
    assert analyse_state(state, Limit(depth=1), bonuses={state.find_move("7-12"): 0}).nodes > 10 * MAX_MOVES


def test_the_search_sees_an_endings_count_run_out():
    ruleset = Ruleset.RUSSIAN
    fresh = State(ruleset, Draws.TOURNAMENT, read_fen("W:WK31,K32,28:BK1,K5", ruleset))
    counts = tuple(ending.turns - 2 for ending in fresh.draw_rule.endings)
    assert analyse_state(fresh, Limit(depth=4)).score > 50
    assert analyse_state(replace(fresh, ending_counts=counts), Limit(depth=4)).score == 0


def test_a_lost_network_is_an_error(monkeypatch, tmp_path):
    monkeypatch.setattr(folders, "SHIPPED", tmp_path)
    with pytest.raises(FileNotFoundError, match="weights-american"):
        analyse_state(State.start(Ruleset.AMERICAN), Limit(nodes=100))
