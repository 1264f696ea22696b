"""The referee honours every field of `Rules`, on games that the site does not offer too."""

import copy
import json
import pickle
import random
from dataclasses import FrozenInstanceError, replace

import draughts
import pytest

from games.engine import Draws, FenError, Game, IllegalMoveError, Position, Ruleset, Side, State
from games.engine.messages import Message
from games.engine.moves import can_move, legal_moves, moves_from
from games.engine.notation import read_fen, write_fen
from games.engine.setups import check_playable
from tests.support.national import BRAZILIAN, CZECH, ITALIAN, NATIONAL, POOL, RUSSIAN, SPANISH, TEN_BY_TEN
from tests.support.positions import perft


def state_of(rules, fen):
    return State(rules, Draws.TOURNAMENT, read_fen(fen, rules))


@pytest.mark.parametrize("ruleset", Ruleset)
def test_a_ruleset_is_a_frozen_string_enum(ruleset):
    assert ruleset == ruleset.value == str(ruleset) == f"{ruleset}" == json.loads(json.dumps(ruleset))
    assert Ruleset(ruleset.value) is pickle.loads(pickle.dumps(ruleset)) is copy.deepcopy(ruleset) is ruleset
    assert Draws.TOURNAMENT in ruleset.draws
    with pytest.raises(FrozenInstanceError):
        ruleset.kings_fly = True


def test_a_game_has_only_the_draws_of_its_ruleset(monkeypatch):
    assert Game().state.draws is Draws.STANDARD
    monkeypatch.setitem(vars(Ruleset.AMERICAN), "draws", CZECH.draws)
    assert (Game().state.draws, Game().state.quiet_limit) == (Draws.TOURNAMENT, 30)
    with pytest.raises(ValueError, match="has no standard draws"):
        Game(draws="standard")


# Collected in rhalbersma/dctl.
@pytest.mark.parametrize(
    ("rules", "depth", "count"),
    [
        (POOL, 6, 37986),
        (RUSSIAN, 6, 37986),
        (BRAZILIAN, 6, 37628),
        (CZECH, 6, 36768),
        (SPANISH, 6, 36473),
        (ITALIAN, 6, 36473),
        (TEN_BY_TEN, 5, 27117),
    ],
)
def test_perft_from_the_start(rules, depth, count):
    assert perft(rules.start, rules, depth) == count


def test_perft_among_italian_kings():
    position = read_fen("W:WK27,K28,17,20,9,K12,8:B21,24,K19,K13,14,K11,4", ITALIAN)
    assert [perft(position, ITALIAN, depth) for depth in range(1, 6)] == [13, 112, 828, 6756, 46241]


@pytest.mark.parametrize(
    ("rules", "fen", "paths", "crowns"),
    [
        (POOL, "W:W10:B7,8", [(10, 3, 12)], False),
        (BRAZILIAN, "W:W10:B7,8", [(10, 3, 12)], False),
        (RUSSIAN, "W:W10:B7,8", [(10, 3, 12)], True),
        (POOL, "W:W11:B7,9", [(11, 2)], True),
        (BRAZILIAN, "W:W11:B7,9", [(11, 2)], True),
        (RUSSIAN, "W:W11:B7,9", [(11, 2, 13)], True),
        (POOL, "W:W22,28:B10,18,24", [(22, 15, 6), (28, 19)], False),
        (RUSSIAN, "W:W22,28:B10,18,24", [(22, 15, 6), (28, 19)], False),
        (BRAZILIAN, "W:W22,28:B10,18,24", [(22, 15, 6)], False),
        (RUSSIAN, "W:WK29:B19,22", [(29, 15, 24), (29, 15, 28)], False),
        (CZECH, "W:W21,K28:B10,17,24", [(28, 15, 1), (28, 15, 6), (28, 19, 1), (28, 19, 6)], False),
        (SPANISH, "W:W9,12:B13,K15", [(12, 19)], False),
        (ITALIAN, "W:W22:B1,K18", [(22, 19)], False),
        (ITALIAN, "W:W22,K24:B18,20", [(24, 15)], False),
        (TEN_BY_TEN, "W:W32,45:B19,28,40", [(32, 23, 14)], False),
    ],
)
def test_legal_moves(rules, fen, paths, crowns):
    state = state_of(rules, fen)
    assert [move.path for move in state.legal_moves] == paths
    for move in state.legal_moves:
        is_king = move.target in state.after(move).position.kings
        assert (move.crowns, is_king) == (crowns, crowns or move.origin in state.position.kings)


def among_kings(rules, rng):
    squares = rng.sample(rules.board.squares, 12)
    position = Position(
        rng.choice(list(Side)), frozenset(squares[:6]), frozenset(squares[6:]), frozenset(squares[3:9])
    )
    # Reading it crowns the men on their far row.
    return read_fen(write_fen(position, rules), rules)


@pytest.mark.parametrize("rules", [*Ruleset, *NATIONAL])
def test_one_piece_has_its_share_of_the_legal_moves(rules):
    rng = random.Random(0)
    for position in (among_kings(rules, rng) for _ in range(40)):
        legal = legal_moves(position, rules)
        for square in rules.board.squares:
            own = [move for move in legal if move.origin == square]
            assert (moves_from(square, position, rules), can_move(square, position, rules)) == (
                own,
                bool(own),
            )


@pytest.mark.parametrize(("rules", "variant"), [(ITALIAN, "italian"), (TEN_BY_TEN, "standard")])
def test_positions_with_kings_agree_with_pydraughts(rules, variant):
    """It merges the routes that take the same pieces."""
    rng = random.Random(0)
    for position in (among_kings(rules, rng) for _ in range(40)):
        board = draughts.Board(variant, write_fen(position, rules))
        theirs = {
            (one.steps_move[0], one.steps_move[-1], *sorted(one.captures)) for one in board.legal_moves()
        }
        assert {
            (one.origin, one.target, *sorted(one.captured)) for one in legal_moves(position, rules)
        } == theirs


@pytest.mark.parametrize(
    ("rules", "first", "white", "corners"),
    [
        (Ruleset.AMERICAN, "B", range(21, 33), {"a1": 29, "b8": 1}),
        (POOL, "B", range(21, 33), {"a1": 29, "b8": 1}),
        (RUSSIAN, "W", range(21, 33), {"a1": 29, "b8": 1}),
        (TEN_BY_TEN, "W", range(31, 51), {"a1": 46, "b10": 1}),
        (ITALIAN, "W", range(21, 33), {"a8": 1, "h1": 32}),
        (SPANISH, "W", range(1, 13), {"h1": 1, "f1": 2}),
    ],
)
def test_the_start_and_the_names_of_the_squares(rules, first, white, corners):
    start = State.start(rules)
    assert start.turn is Side.RED
    assert start.fen.startswith(f"{first}:W{','.join(map(str, white))}:B")
    assert read_fen(start.fen, rules) == start.position
    for label, square in corners.items():
        assert read_fen(f"W:WK{label}:B", rules).kings == {square}
    check_playable(start)


@pytest.mark.parametrize(
    ("rules", "typed", "written"),
    [
        (RUSSIAN, "c3-d4 F6-E5 18x11", "c3-d4 f6-e5 d4:f6"),
        (CZECH, "22-18 11-15 d4:f6", "c3-d4 f6-e5 d4xf6"),
        (TEN_BY_TEN, "32-28 19-23 28-19", "32-28 19-23 28x19"),
    ],
)
def test_a_move_is_written_as_its_players_write_it(rules, typed, written):
    state, moves = State.start(rules), []
    for text in typed.split():
        moves.append(state.find_move(text))
        assert state.find_move(moves[-1]) == moves[-1]
        state = state.after(moves[-1])
    assert " ".join(map(str, pickle.loads(pickle.dumps(moves)))) == written


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("h2xf4", "These rules say which capture you must take. Choose c3xe5xc7."),
        ("c3xe5", "That capture must go on from e5."),
        ("a1-b2", "White is to move, and has no piece on a1."),
    ],
)
def test_a_refusal_speaks_of_that_game(text, said):
    with pytest.raises(IllegalMoveError, match=said):
        state_of(BRAZILIAN, "W:W22,28:B10,18,24").find_move(text)


def test_a_square_must_be_on_that_board():
    assert read_fen("W:W50:Bj10", TEN_BY_TEN).black == {5}
    with pytest.raises(FenError, match="no square 51: they run from 1 to 50"):
        read_fen("W:W51:B1", TEN_BY_TEN)
    with pytest.raises(FenError, match="not a square"):
        read_fen("W:W21:Bj10", RUSSIAN)


def test_a_game_is_drawn_at_its_own_limit():
    state = replace(state_of(CZECH, "W:WK29:BK1,K2"), quiet=29)
    assert state.outcome is None
    assert state.after(state.find_move("a1-b2")).outcome.reason == "no_progress"


def test_an_error_can_be_stored_and_sent_to_another_process():
    with pytest.raises(IllegalMoveError) as raised:
        Game().play("22-18")
    stored = Message.from_json(json.loads(json.dumps(raised.value.message.as_json())))
    sent = pickle.loads(pickle.dumps(raised.value))
    assert str(stored) == str(sent.message) == str(sent) == "Red is to move, and has no piece on 22."
