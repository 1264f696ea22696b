import pytest

from games.engine import Game
from games.engine.american_openings import BALLOTS, NAMES
from games.engine.openings import name_of
from tests.support.positions import played


def test_the_deck_is_156_legal_openings_that_reach_different_positions():
    reached = set()
    for ballot in BALLOTS:
        game = Game()
        assert [str(game.play(move)) for move in ballot] == list(ballot)
        reached.add(game.fen)
    assert len(reached) == len(BALLOTS) == 156


@pytest.mark.parametrize(
    ("moves", "name"),
    [
        ("", None),
        ("11-15", "Old Faithful"),
        ("11-15 23-19 8-11", "Old Faithful"),
        ("11-15 23-19 8-11 22-17 4-8 17-13 15-18", "Old Fourteenth"),
        ("11-15 22-17 8-11 23-19 4-8", "Old Fourteenth"),
        ("9-14 22-17 11-15 23-19 5-9", "Fife"),
        ("9-13 23-19 11-15", "Will-o'-the-Wisp"),
        ("11-16 23-19 16x23 26x19", "Black Widow"),
    ],
)
def test_a_game_takes_the_latest_name_by_any_order_of_moves(moves, name):
    assert name_of("american", None, moves.split()) == name
    assert name_of("international", None, moves.split()) is None


def test_every_name_has_a_position_of_its_own_which_may_be_the_start():
    assert [name_of("american", played(moves).fen, []) for moves in NAMES.values()] == list(NAMES)
