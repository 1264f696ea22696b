"""A refused move names the rule that it broke, and text from another ruleset names that cause."""

import pickle
import random

import pytest

from games.engine import AmbiguousMoveError, FenError, Game, IllegalMoveError, MoveError, Ruleset, State
from games.engine.notation import read_path
from games.engine.setups import check_playable, check_routes
from tests.support.national import BEFORE_THE_MAZE
from tests.support.positions import among_kings, played


@pytest.mark.parametrize(
    ("ruleset", "fen", "text", "rule", "said"),
    [
        (
            "brazilian",
            "W:W22,28:B10,18,24",
            "h2xf4",
            "most_pieces",
            "You must take the most pieces. Play c3xe5xc7.",
        ),
        ("international-10", "W:W32,45:B19,28,40", "45x34", "most_pieces", "most pieces. Play 32x23x14."),
        ("czech", "W:W21,K28:B17,24", "a3xc5", "by_a_king", "You must capture with a king. Play h2x"),
        ("italian", "W:W22,K24:B18,20", "22x13", "by_a_king", "with a king. Play 24x15."),
        ("spanish", "W:W9,12:B13,K15", "9x18", "most_kings", "You must take the most kings. Play 12x19."),
        (
            "italian",
            "W:WK22:BK18,10,19,K12",
            "22x15x8",
            "kings_earliest",
            "as early as you can. Play 22x13x6.",
        ),
        (
            "russian",
            "W:WK29:B19,22",
            "a1:f6",
            "land_to_capture",
            "can capture again. Play a1:e5:g3 or a1:e5:h2.",
        ),
        ("brazilian", "W:WK29:B19,22", "a1xd4", "land_to_capture", "A king must land where it can capture"),
        (
            "italian",
            "W:W22:B1,K18",
            "22x13",
            "man_takes_king",
            "In Italian rules, a man cannot capture a king.",
        ),
        (
            "czech",
            "W:Wd4:Bc3,h8",
            "d4xb2",
            "backward_capture",
            "In Czech rules, a man cannot capture backward.",
        ),
        ("american", "B:W15,32:B18", "18x11", "backward_capture", "In American rules, a man cannot capture"),
    ],
)
def test_a_board_is_told_of_a_forbidden_capture_and_the_referee_names_the_same_rule(
    ruleset, fen, text, rule, said
):
    game = Game(ruleset, fen=fen)
    assert game.state.choices()["forbidden"][text] == rule
    with pytest.raises(IllegalMoveError, match=said) as raised:
        game.play(text)
    sent = pickle.loads(pickle.dumps(raised.value))
    assert sent.rule == rule
    assert list(sent.routes) == [move for move in game.legal_moves() if move.captured][:4]


@pytest.mark.parametrize(
    ("ruleset", "fen", "text", "rule", "said"),
    [
        ("brazilian", "W:W22,28:B10,18,24", "c3xe5", "keep_capturing", "That capture must go on from e5."),
        ("russian", "W:W11:B7,9", "f6:d8", "keep_capturing", "must go on from d8."),
        ("brazilian", "W:W22,28:B10,18,24", "cb4", "must_capture", "you must take one."),
        ("italian", "W:WK22:BK18,10,19,K12", "22x8", "kings_earliest", "Play 22x13x6."),
        ("italian", "W:W22:B18,K10", "22x13x6", "man_takes_king", "cannot capture a king"),
        ("czech", "W:Wc3:Bd4,f4", "c3xe5xg3", "backward_capture", "cannot capture backward"),
        ("czech", "W:W10:B7,8", "d6xf8xh6", "crowning_ends_turn", "the move ends when a man is crowned"),
        (
            "italian",
            "W:WK32:B4",
            "32-19",
            "kings_step",
            "In Italian rules, a king moves one square at a time.",
        ),
        (
            "international",
            "B:W15,32:B18",
            "18x11",
            "backward_capture",
            r"International \(flying kings, 8×8\)",
        ),
        ("russian", "W:WKa1:Bd4,g5,g3,e3", "a1:f6:h4:f2:d4", "capture_ends", "That capture ends on f2."),
        ("brazilian", "W:Wb6,g1:Bc7,f6,b8", "b6xd8xg5", "crowning_ends_turn", "ends when a man is crowned"),
        ("russian", "W:Wc3,a5:Bd4,b4", "c3:a5", None, "The piece on c3 cannot move to a5 that way."),
        ("russian", None, "c3-c5", None, "The piece on c3 cannot move to c5 that way."),
        ("russian", None, "ce5", None, "The piece on c3 cannot move to e5 that way."),
        ("russian", "W:Wc3:Bh8", "ab4", None, "White is to move, and has no piece on the a file."),
        ("pool", None, "22-18", None, "Black is to move, and has no piece on 22."),
    ],
)
def test_a_typed_move_is_refused_with_its_rule(ruleset, fen, text, rule, said):
    with pytest.raises(IllegalMoveError, match=said) as raised:
        Game(ruleset, fen=fen).play(text)
    assert raised.value.rule == rule


@pytest.mark.parametrize("ruleset", Ruleset)
def test_no_forbidden_capture_can_be_played(ruleset):
    rng = random.Random(1)
    states = [State(ruleset, ruleset.default_draws, among_kings(ruleset, rng)) for _ in range(60)]
    forbidden = [(state, *item) for state in states for item in state.choices()["forbidden"].items()]
    assert forbidden
    for state, text, rule in forbidden:
        path = read_path(text, ruleset)
        # Two squares may also be the short form of a longer route between them.
        if not any((move.origin, move.target) == path != move.path for move in state.legal_moves):
            with pytest.raises(IllegalMoveError) as raised:
                state.find_move(text)
            assert raised.value.rule == rule, (state.fen, text)


@pytest.mark.parametrize("text", ["c3-d4", "C3 - D4", "c3d4", "cd4", "c-d4", "22-18", "\u0441d4"])
def test_a_russian_move_can_be_written_in_many_ways(text):
    assert str(Game("russian").play(text)) == "c3-d4"


def test_a_short_move_must_fit_one_piece_and_one_route():
    assert str(Game("russian", fen="W:W22,28:B10,18,24").play("c:c7")) == "c3:e5:c7"
    with pytest.raises(AmbiguousMoveError, match="Choose c5-d4 or c3-d4"):
        Game("russian", fen="W:Wc3,Kc5:Bh6").play("cd4")


@pytest.mark.parametrize(
    ("ruleset", "text", "said"),
    [
        ("american", "32-28", "That is a first move of International 10×10, but these rules are American."),
        ("russian", "32-28", "first move of International 10×10, but these rules are Russian."),
        ("international-10", "11-15", "first move of American, but these rules are International 10×10."),
        ("italian", "37-32", "no square 37: they run from 1 to 32. It is a square of International 10×10"),
        ("american", "c3-d4", "not a move in American rules, which number the squares. Write it like 11-15"),
        ("international-10", "cd4", "which number the squares. Write it like 32-28"),
        ("russian", "11-15", "White is to move, and has no piece on 11, which is f6 in Russian rules."),
        ("czech", "b3-c4", "“b3” is a light square"),
        ("czech", "h4-i5", "“i5” is not a square: Czech rules use a board of 8×8."),
    ],
)
def test_a_move_from_another_ruleset_names_the_cause(ruleset, text, said):
    with pytest.raises(MoveError, match=said):
        Game(ruleset).play(text)


@pytest.mark.parametrize(
    ("ruleset", "fen", "said"),
    [
        ("russian", "W:W31-50:B1-20", "It is a square of International 10×10, but these rules are Russian."),
        ("russian", "W:W21:Bj10", "“j10” is not a square: Russian rules use a board of 8×8."),
        ("russian", "W:Wc3:Bc3", "Square c3 holds two pieces."),
        ("italian", "W:Wc3:Bf6", "“c3” is a light square"),
        ("international-10", "W:W51:B1", r"There is no square 51: they run from 1 to 50\.$"),
        ("international-10", "B:W21-32:B1-12", "That is the starting position of American."),
        ("spanish", "W:W21-32:B1-12", "position of Russian. Spanish and Portuguese rules number the squares"),
        ("italian", "W:W1-12:B21-32", "That is the starting position of Spanish and Portuguese."),
    ],
)
def test_a_position_from_another_ruleset_names_the_cause(ruleset, fen, said):
    with pytest.raises(FenError, match=said):
        check_playable(Game(ruleset, fen=fen).state)


def test_a_maze_of_routes_is_refused_before_they_are_listed():
    game = played("7-12", ruleset="international-10", draws="none", fen=BEFORE_THE_MAZE)
    check_routes(game.states[0])
    with pytest.raises(FenError, match="White would have more than 5000 jumps"):
        check_playable(game.state)
    assert "_moves_on_board" not in vars(game.state)


def test_a_king_among_sixteen_men_may_be_set_up_and_few_wrong_routes_are_listed():
    state = Game("international-10", fen="W:WK1:B7-10,17-20,27-30,37-40").state
    check_playable(state)
    assert 0 < len(state.choices()["forbidden"]) <= 100
