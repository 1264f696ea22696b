"""Other countries' games, which the site does not offer. They show that `Rules` can describe each."""

from dataclasses import replace

from games.engine import Draws
from games.engine.board import Board
from games.engine.rulesets import DrawRule, Notation, Rules


def most_pieces(move, position):
    return len(move.captured)


def by_a_king(move, position):
    return move.origin in position.kings


def most_pieces_then_kings(move, position):
    return len(move.captured), len(position.kings.intersection(move.captured))


def italian_order(move, position):
    kings_taken = [square in position.kings for square in move.captured]
    return len(move.captured), by_a_king(move, position), sum(kings_taken), kings_taken


def _notation(game_type, **more):
    return Notation(pdn_tags={"GameType": game_type}, **more)


CZECH = Rules(
    "test-czech",
    label="Czech",
    summary="",
    notation=_notation("29", letters=True),
    draws={Draws.TOURNAMENT: DrawRule(quiet_limit=30, repetition=True)},
    board=Board(turned=True),
    colours=("white", "black"),
    kings_fly=True,
    kings_land_to_capture=True,
    capture_priority=by_a_king,
)
BRAZILIAN = replace(CZECH, code="test-brazilian", men_capture_backward=True, capture_priority=most_pieces)
RUSSIAN = replace(
    BRAZILIAN,
    code="test-russian",
    notation=_notation("25", letters=True, capture_sign=":"),
    capture_priority=None,
    crowns_in_passing=True,
)
POOL = replace(
    BRAZILIAN,
    code="test-pool",
    notation=_notation("23"),
    board=Board(),
    colours=("black", "white"),
    capture_priority=None,
)
TEN_BY_TEN = replace(
    BRAZILIAN, code="test-10", notation=_notation("20"), board=Board(size=10, turned=True), rows_of_men=4
)
SPANISH = replace(
    CZECH,
    code="test-spanish",
    notation=_notation("24"),
    board=Board(mirrored=True),
    capture_priority=most_pieces_then_kings,
)
ITALIAN = replace(
    CZECH,
    code="test-italian",
    notation=_notation("22"),
    board=Board(mirrored=True, turned=True),
    kings_fly=False,
    men_capture_kings=False,
    capture_priority=italian_order,
)
NATIONAL = (POOL, RUSSIAN, BRAZILIAN, TEN_BY_TEN, CZECH, SPANISH, ITALIAN)
