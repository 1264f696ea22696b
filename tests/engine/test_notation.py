import pytest

from games.engine import (
    AmbiguousMoveError,
    FenError,
    Game,
    GameOverError,
    IllegalMoveError,
    MalformedMoveError,
)
from tests.support.positions import CIRCUIT, RED_WINS_IN_ONE, TWO_ROUTES, played


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ("B:W21,22,K30:B1,K9", "B:W21,22,K30:B1,K9"),
        ("W:B9,1:WK30,21.", "W:W21,K30:B1,9"),
        (' [FEN "b : w 21-23 : b k1-2, 5."] ', "B:W21,22,23:BK1,K2,5"),
        ("B:W:B1", "B:W:B1"),
        ("B:W2:B30", "B:WK2:BK30"),
    ],
)
def test_fen_is_read_loosely_and_written_one_way(text, written):
    assert Game(fen=text).fen == written


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "not a FEN"),
        ("R:W1:B2", "not a FEN"),
        ("B:W21:W22", "not a FEN"),
        ("B:W33:B1", "no square 33"),
        ("B:W21:B0", "no square 0"),
        ("B:W21:B21", "21 holds two pieces"),
        ("B:W24-21:B1", "runs backward"),
        ("B:W21,,22:B1", "not a square"),
        ("B:W²:B1", "not a square"),
    ],
)
def test_a_bad_fen_names_the_cause(text, cause):
    with pytest.raises(FenError, match=cause):
        Game(fen=text)


@pytest.mark.parametrize("text", ["11-15", "11x15", "11X15", "11×15", "11:15", " 11 - 15 "])
def test_any_separator_will_do(text):
    assert str(Game().play(text)) == "11-15"


def test_the_short_form_is_enough_for_one_route():
    assert str(Game(fen="B:W16,18,26,32:B12,15").play("15x31")) == "15x22x31"


def test_a_whole_path_outranks_a_short_form():
    game = Game("international", fen="B:W7,14,15,22,23:B4,K10")
    assert str(game.play("10x3")) == "10x3"


@pytest.mark.parametrize(
    ("fen", "text", "error", "cause"),
    [
        (None, "hello", MalformedMoveError, "not a move"),
        (None, "11", MalformedMoveError, "not a move"),
        (None, "11-45", MalformedMoveError, "no square 45"),
        (None, None, MalformedMoveError, "is text"),
        (None, "11-18", IllegalMoveError, "cannot move to 18"),
        (None, "22-18", IllegalMoveError, "no piece on 22"),
        (TWO_ROUTES, "4-8", IllegalMoveError, "you must take one"),
        (TWO_ROUTES, "2x9", IllegalMoveError, "must go on from 9"),
        (TWO_ROUTES, "2x18", AmbiguousMoveError, "2x9x18 or 2x11x18"),
        (CIRCUIT, "10x10", AmbiguousMoveError, "More than one route"),
    ],
)
def test_a_refused_move_says_why_and_changes_nothing(fen, text, error, cause):
    game = Game(fen=fen)
    before = game.fen
    with pytest.raises(error, match=cause):
        game.play(text)
    assert (game.fen, game.moves) == (before, [])


def test_no_move_follows_the_end():
    with pytest.raises(GameOverError):
        played("15x22", fen=RED_WINS_IN_ONE).play("1-5")
