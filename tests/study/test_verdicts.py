from dataclasses import replace

import pytest

from games.ai.scores import Value
from games.engine import Game
from games.study.analysis.findings import Finding, examine_for_review
from games.study.analysis.review import verdicts
from games.study.analysis.review.causes import Turn
from games.study.analysis.review.verdicts import Verdict
from tests.support import claims

SHOT = "B:W17,21,22,23,24,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,9,10,11,12,15"
# One king against two, who need more turns to win than a draw count of 4 leaves them.
COUNT_HOLDS = "B:WK24,K32:BK26"


def turn_of(fen, move, ruleset="american", draws="tournament", quiet=0):
    state = Game(ruleset, draws, fen, quiet).state
    played = state.find_move(move)
    return Turn(state, played, examine_for_review(state), examine_for_review(state.after(played)))


def finding(moves, score):
    return Finding(moves, score, unhurried=score)


def judge(*position):
    return verdicts.judge(turn_of(*position))


@pytest.mark.parametrize(
    ("fen", "move", "kind", "sentence"),
    [
        (SHOT, "12-16", "shot_allowed", "It allows a shot: Black gives a piece, then takes two."),
        (
            "B:W14,16,19,25:B1,2,7,18",
            "1-5",
            "shot_missed",
            "It misses a shot: Red could give a piece, then take two.",
        ),
        ("B:W21,23,27,31,32:B1,2,3,4,15", "15-19", "hanging", "It lets Black take a piece for nothing."),
        (
            "B:W16,19,24:B1,9,15",
            "9-13",
            "threat_ignored",
            "The piece on 15 was under attack, and Black takes a piece for nothing.",
        ),
        (
            "B:W14,15,17,22,25:B5,10,11,20",
            "11x18",
            "wrong_capture",
            "This capture ends badly: Red takes one, and loses two.",
        ),
        (SHOT, "15-18", "uneven_trade", "Black takes two pieces, and Red gets only one back."),
        (
            "B:W26,28,32:B5,12,16",
            "16-19",
            "cut_off",
            "The man on 19 is cut off from its friends, and Black wins it.",
        ),
        (
            "B:W13,14,19,21:B1,5,6,8",
            "8-12",
            "no_safe_moves",
            "Red runs out of safe moves: soon every move walks into a capture.",
        ),
        (
            "B:W18,19,22,23,24,27,29,30,31,32:B2,3,4,6,7,10,11,12,13,20,21",
            "6-9",
            "king_allowed",
            "It lets Black through to a king on 1.",
        ),
        (
            "W:W12,21,29,30,32:B1,2,4,13,28",
            "32-27",
            "back_row",
            "It opens the back row, and Red gets a king on 32.",
        ),
        (
            "W:W13,18,19,21,23,24,25,26,27,28,29,31:B1,2,3,6,7,8,9,11,12,14,20",
            "19-16",
            "poor_trade",
            "It leads to a trade that costs Black the centre square 19.",
        ),
        ("B:WK26:BK14", "14-10", "material_missed", "It misses a chance to win a piece."),
    ],
)
def test_a_mistake_is_named_and_its_line_bears_it_out(fen, move, kind, sentence):
    turn = turn_of(fen, move)
    verdict = verdicts.judge(turn)
    assert (verdict.kind, str(verdict.sentence), verdict.is_serious) == (kind, sentence, True)
    assert claims.fault_in(turn.state, turn.played, verdict) == ""


@pytest.mark.parametrize(
    ("fen", "quiet", "move", "sentence"),
    [
        (COUNT_HOLDS, 4, "26-30", "Only the draw rule could still save Red, and this gives up that chance."),
        (
            "B:WK22:BK9,K21",
            0,
            "9-5",
            "It is too slow: Red is still far ahead, but the draw rule can save Black.",
        ),
    ],
)
def test_a_move_that_changes_only_the_race_with_the_draw_count_is_explained_so(fen, quiet, move, sentence):
    turn = turn_of(fen, move, "american", "standard", quiet)
    verdict = verdicts.judge(turn)
    assert (verdict.grade, str(verdict.sentence)) == ("blunder", sentence)
    assert claims.fault_in(turn.state, turn.played, verdict) == ""
    false = replace(verdict, sentence="It loses an ending that could be held.")
    assert claims.fault_in(turn.state, turn.played, false) == "the line does not show it"


def test_the_check_of_claims_finds_a_false_one():
    turn = turn_of("B:W21,23,27,31,32:B1,2,3,4,15", "15-19")
    false = replace(verdicts.judge(turn), sentence="It lets Black take two pieces for nothing.")
    assert claims.fault_in(turn.state, turn.played, false) == "the line does not show it"


def test_a_move_with_no_cause_to_show_gets_no_sentence():
    state = Game().state
    played, best = state.find_move("9-13"), state.find_move("11-15")
    reply = state.after(played).find_move("24-20")
    verdict = verdicts.judge(Turn(state, played, finding((best,), Value(15)), finding((reply,), Value(10))))
    assert (verdict.grade, str(verdict.sentence)) == ("inaccuracy", "")


def test_giving_pieces_away_is_never_good():
    behind = judge("B:W19,21,22,23,25,26,28,29,30,32:B3,4,6,10", "10-15")
    assert (behind.is_sound, str(behind.sentence)) == (False, "It lets Black take two pieces for nothing.")
    saved_by_the_count = judge("B:W22,26,30,31:B7,14,16,20", "14-17", "american", "standard")
    assert (saved_by_the_count.grade, saved_by_the_count.kind) == ("inaccuracy", "hanging")


def test_a_piece_that_is_taken_back_at_once_is_not_hanging():
    assert judge("B:W22,29,32:B8,11,14", "14-18").is_sound
    assert judge(SHOT, "15-19").kind == "uneven_trade"


def test_a_missed_shot_is_mentioned_even_if_the_move_did_worse():
    verdict = judge("B:W15,19,24,26:B4,9,10,12", "9-13")
    assert str(verdict.sentence).endswith("takes a piece for nothing. It also misses a two-for-one.")


def test_a_line_does_not_stop_in_the_middle_of_a_trade():
    assert list(map(str, turn_of("B:WK28,K31:BK20,K23,K24", "24-27").after.moves)) == ["31x24", "20x27"]


def test_a_forced_move_is_never_a_mistake():
    state = Game(fen="B:W18,25,29:B15").state
    (forced,) = state.legal_moves
    turn = Turn(state, forced, finding((forced,), Value(500)), finding((), Value(900)))
    assert verdicts.judge(turn) == Verdict("forced")


def test_the_turning_point_is_the_mistake_that_was_never_undone():
    blunder = {
        index: Verdict("blunder", loss, better="11-15") for index, loss in ((0, 0.9), (1, 0.9), (3, 0.6))
    }
    judged = [blunder.get(index, Verdict("best")) for index in range(5)]
    assert verdicts.turning_point(judged, [0, -0.9, 0, 0, 0.6, 1]) == 3
    assert verdicts.turning_point([Verdict("best")], [0, 0]) is None


def test_neither_the_winners_slip_nor_a_gift_in_a_lost_game_turns_it():
    error, best = Verdict("blunder", 0.7, better="11-15"), Verdict("best")
    assert verdicts.turning_point([error, error, best], [0, -0.6, -0.25, -1]) == 0
    assert verdicts.turning_point([best, best, error], [0, -0.5, -0.99, -1]) is None
