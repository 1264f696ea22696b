import pytest

from games.ai.analysis import Line
from games.ai.scores import Value
from games.engine import Game
from games.study.findings import examine
from games.study.review import verdicts
from games.study.review.verdicts import Verdict

SHOT = "B:W17,21,22,23,24,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,9,10,11,12,15"


def judge(fen, move, ruleset="american"):
    state = Game(ruleset, "tournament", fen).state
    played = state.find_move(move)
    return verdicts.judge(state, played, examine(state), examine(state.after(played)))


@pytest.mark.parametrize(
    ("fen", "move", "kind", "words"),
    [
        (
            SHOT,
            "12-16",
            "shot_allowed",
            "12-16 allowed a two-for-one: after 24-19, 15x24, 28x19x12, Black has gained a piece",
        ),
        (
            "B:W14,16,19,25:B1,2,7,18",
            "1-5",
            "shot_missed",
            "1-5 missed a two-for-one: 7-10, 14x7, 2x11x20 would",
        ),
        (
            "B:W21,23,27,31,32:B1,2,3,4,15",
            "15-19",
            "hanging",
            "15-19 left a piece hanging: Black takes with 23x16",
        ),
        (
            "B:WK26:BK14",
            "14-10",
            "ending_slipped",
            "14-10 let a won ending slip: 14-18 would have won in 5 turns.",
        ),
        (
            "B:W18,19,21,22,23,24,25,28,29,30,32:B1,2,3,4,5,6,8,9,11,12,14",
            "11-15",
            "poor_trade",
            "11-15 led to a trade that suits Black: 18x11, 8x15, 19x10, 6x15.",
        ),
    ],
)
def test_a_mistake_is_named(fen, move, kind, words):
    verdict = judge(fen, move)
    assert (verdict.kind, verdict.grade in ("mistake", "blunder")) == (kind, True)
    assert verdict.sentence.startswith(words)
    assert str(verdict.better) != move
    game = Game("american", "tournament", fen)
    for shown in verdict.demonstration:
        game.play(shown)
    assert game.moves


def test_a_king_let_through_is_named():
    verdict = judge("B:W12,29,30,31:B3,5,9,13", "3-7", "international")
    assert verdict.kind == "king_allowed"
    assert verdict.sentence.startswith("3-7 let a king through: Black crowns on ")


def test_a_forced_move_is_never_a_mistake():
    state = Game(fen="B:W18,25,29:B15").state
    (forced,) = state.legal_moves
    assert verdicts.judge(state, forced, Line((forced,), Value(500)), Line((), Value(900))) == Verdict(
        "forced"
    )


def test_the_turning_point_is_the_mistake_that_was_never_undone():
    blunder = {
        index: Verdict("blunder", loss, sentence="…") for index, loss in ((0, 0.9), (1, 0.9), (3, 0.6))
    }
    judged = [blunder.get(index, Verdict("best")) for index in range(5)]
    assert verdicts.turning_point(judged, [0, -0.9, 0, 0, 0.6, 1]) == 3
    assert verdicts.turning_point([Verdict("best")], [0, 0]) is None
