"""Copying a game, taking moves back, and showing its board."""

import copy
import pickle
from xml.etree import ElementTree

import pytest

from games.engine import Game, Ruleset
from tests.support.positions import random_game


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: Game("rusian"), ValueError, "ruleset must be one of american, .*russian.*, not 'rusian'"),
        (lambda: Game(draws="never"), ValueError, "draws must be one of standard, tournament, none"),
        (lambda: Game(fen=5), TypeError, "fen must be text"),
        (lambda: Game(quiet=-1), ValueError, "quiet must be"),
        (lambda: Game().take_back(), IndexError, "none to take back"),
    ],
)
def test_an_error_names_its_cause(call, error, words):
    with pytest.raises(error, match=words):
        call()


@pytest.mark.parametrize(
    "duplicate", [Game.copy, copy.copy, copy.deepcopy, lambda one: pickle.loads(pickle.dumps(one))]
)
def test_a_copy_has_the_history_and_goes_its_own_way(duplicate):
    game = Game(draws="tournament", fen="B:WK32:BK1,K4")
    for move in ("1-5", "32-28", "5-1", "28-32") * 2:
        twin = duplicate(game)
        game.play(move)
    assert (game.outcome.reason, twin.outcome, len(twin.moves)) == ("repetition", None, 7)
    twin.play(game.take_back())
    assert (game.outcome, twin.outcome.reason) == (None, "repetition")


@pytest.mark.parametrize("ruleset", Ruleset)
def test_the_text_and_the_picture_show_every_piece(ruleset):
    game, size = random_game(5, turns=30, ruleset=ruleset), ruleset.board.size
    position, (*rows, caption) = game.state.position, str(game).splitlines()
    shown = {
        name: letter
        for row in rows
        for letter, name in zip(row[: 2 * size].split(), row[2 * size :].split(), strict=True)
        if letter != "."
    }
    assert shown == {
        ruleset.spelling.label(square): letter.upper() if square in position.kings else letter
        for side, letter in (("red", ruleset.colours[0][0]), ("black", ruleset.colours[1][0]))
        for square in getattr(position, side)
    }
    picture = ElementTree.fromstring(game._repr_svg_())
    assert len(picture.findall("{*}circle")) == position.piece_count
    assert picture.findall("{*}text")[-1].text == caption
