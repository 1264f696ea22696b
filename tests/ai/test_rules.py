"""Which rulesets the AI plays, and how it plays one that has no files."""

from dataclasses import replace

import pytest

from games.ai import book, can_play, folders, levels, perfect
from games.ai.analysis import Limit, analyse
from games.engine import Draws, Ruleset, State
from games.engine.notation import read_fen
from games.engine.rulesets import DrawRule, Rules
from tests.support.national import NATIONAL

BARE = Rules(
    "test-bare",
    label="Bare",
    summary="",
    notation=Ruleset.AMERICAN.notation,
    draws={Draws.TOURNAMENT: DrawRule(quiet_limit=30, repetition=True)},
    colours=("white", "black"),
)
NO_REPETITION = replace(BARE, code="test-draws", draws={Draws.TOURNAMENT: DrawRule(quiet_limit=30)})


def test_the_ai_plays_the_sites_own_two():
    assert can_play("american")
    assert can_play(Ruleset.INTERNATIONAL)


@pytest.mark.parametrize("rules", [*NATIONAL, NO_REPETITION])
def test_no_game_is_searched_under_the_wrong_rules(rules):
    assert not can_play(rules)
    with pytest.raises(ValueError, match="cannot play"):
        analyse(State.start(rules), Limit(nodes=100))
    for seed in range(10):
        with pytest.raises(ValueError, match="cannot play"):
            levels.move_for(State.start(rules), 1, seed)


def test_a_ruleset_needs_no_network_book_or_tablebase():
    state = State.start(BARE)
    assert book.moves_for(state) == []
    assert not perfect.covers(replace(state, position=read_fen("W:WK1:BK32", BARE)))
    while not state.outcome:
        state = state.after(levels.move_for(state, 4 if state.turn == "red" else 1, seed=state.quiet))
    assert state.outcome.winner == "red"


def test_every_shipped_file_is_listed():
    present = [*folders.SHIPPED.glob("*-*"), *folders.SHIPPED.glob("endgames/*")]
    listed = (folders.SHIPPED / "contents.txt").read_text().split()
    assert sorted(present) == sorted(folders.SHIPPED / name for name in listed)


def test_a_listed_file_that_is_lost_is_an_error(monkeypatch, tmp_path):
    (tmp_path / "contents.txt").write_text("weights-american.npz\n")
    monkeypatch.setattr(folders, "SHIPPED", tmp_path)
    with pytest.raises(FileNotFoundError, match="weights-american"):
        analyse(State.start(Ruleset.AMERICAN), Limit(nodes=100))
