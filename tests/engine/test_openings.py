from games.engine import Game
from games.engine.openings import BALLOTS


def test_the_deck_is_156_legal_openings_that_reach_different_positions():
    reached = set()
    for ballot in BALLOTS:
        game = Game()
        assert [str(game.play(move)) for move in ballot] == list(ballot)
        reached.add(game.fen)
    assert len(reached) == len(BALLOTS) == 156
