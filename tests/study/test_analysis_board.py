from dataclasses import replace

import pytest

from games.ai.advice import accepts_draw, is_well_along
from games.engine import Game, Side
from games.study.analysis import positions
from games.study.analysis.findings import examine_for_review
from games.study.analysis.review import verdicts
from tests.support.markup import embedded

pytestmark = pytest.mark.django_db

FIRST_POSITION = "W:WK23,K27:B12,K28"
FIVE_AGAINST_ONE = "B:WK8:B12,K26,K27,K28,K30"
# Black's only safe move then leads to a position that has stood once before.
ONCE_ROUND = "26-22 8-3 22-17 3-8 17-22"


def think(client, **asked):
    return client.post("/analysis/position/", asked).json()


def test_a_position_that_stands_for_the_second_time_is_not_yet_a_draw(client):
    assert think(client, fen=FIVE_AGAINST_ONE, moves=ONCE_ROUND)["assessment"].startswith("Red wins")
    game = Game("american", "tournament", FIVE_AGAINST_ONE)
    for move in ONCE_ROUND.split():
        game.play(move)
    last = verdicts.turns_of(game, [examine_for_review(state) for state in game.states])[-1]
    assert verdicts.judge(last).grade in ("best", "good")
    assert not accepts_draw(game.state, Side.RED, 100)


def test_a_move_into_a_third_occurrence_is_a_draw(client):
    answer = think(client, fen="B:WK32,K29:BK1,K2,K3,K4", moves="1-5 32-28 5-1 28-32 1-5 32-28 5-1")
    assert (answer["assessment"], answer["line"]) == ("About even", ["28-32"])


@pytest.mark.parametrize(
    ("asked", "words"),
    [
        ({"fen": FIRST_POSITION}, "Black wins in 57 moves"),
        (
            {"fen": FIRST_POSITION, "draws": "standard"},
            "A draw: Black would win, but the automatic draw comes first",
        ),
        ({"fen": "B:WK22,K23:B13,K14,K15", "draws": "standard"}, "A draw with best play"),
        (
            {"fen": "B:WK29,K30,K32:BK1,K2,K3,K4", "draws": "standard", "quiet": 17},
            "About even, with 3 moves until the automatic draw",
        ),
    ],
)
def test_the_assessment_says_when_the_draw_count_decides(client, asked, words):
    assert think(client, **asked)["assessment"] == words


def test_the_page_names_its_draw_rule_and_offers_the_other(client):
    page = client.get("/analysis/", {"fen": FIRST_POSITION})
    assert page.context["summary"] == "American rules, tournament draws"
    ((label, query),) = page.context["links"]
    assert label == "Use standard draws"
    other = client.get(f"/analysis/{query}").context
    assert other["study"] == page.context["study"] | {"draws": "standard"}
    assert other["summary"] == "American rules, standard draws"


def test_a_winning_line_does_not_stop_at_its_sacrifice(client):
    fen = "B:WK1,K32:BK14,K15,K18"
    line = think(client, fen=fen, ruleset="international")["line"]
    game = Game("international", "tournament", fen)
    for move in line:
        game.play(move)
    assert len(line) >= 8
    assert game.outcome or not game.legal_moves()[0].captured


def test_three_lines_are_given_best_first(client):
    answer = think(client, moves="11-15")
    scores = [float(line["score"]) for line in answer["lines"]]
    # They are Red's scores, and Black is to move.
    assert (scores, answer["tablebase"]) == (sorted(scores), [])
    assert len({line["moves"][0] for line in answer["lines"]}) == 3
    assert answer["lines"][0]["moves"] == answer["line"]


def test_an_ending_has_the_result_of_every_move(client):
    answer = think(client, fen=FIRST_POSITION)
    results = {row["move"]: row["score"] for row in answer["tablebase"]}
    assert sorted(results) == sorted(map(str, Game(fen=FIRST_POSITION).legal_moves()))
    assert (results["27-32"], results["23-18"], "Draws" in results.values()) == (
        "Wins in 57",
        "Wins in 61",
        True,
    )
    assert answer["tablebase"][0]["score"] == answer["lines"][0]["score"]


@pytest.mark.parametrize(
    ("asked", "shown", "words"),
    [
        ({"fen": "B:W21,33,K30:B1"}, "B:W21,K30:B1", "no square 33"),
        ({"fen": "nonsense", "shown": "W:W21:B1"}, "W:W21:B1", "not a FEN"),
    ],
)
def test_a_bad_fen_does_not_empty_the_editor(client, asked, shown, words):
    page = client.get("/editor/", asked).context
    assert (page["positions"]["shown"], page["typed"], words in page["refusal"]) == (
        shown,
        asked["fen"],
        True,
    )


def test_a_national_game_has_no_choice_of_draws(client):
    page = client.get("/analysis/", {"ruleset": "russian"}).context
    assert (page["summary"], page["links"]) == ("Russian rules", [])


def test_the_assessment_counts_down_the_nearest_of_a_national_games_limits():
    state = Game("russian", fen="W:WK21,K30,K31:BK1,K2,K12").state
    late = replace(state, ending_counts=tuple(one.turns - 4 for one in state.draw_rule.endings))
    assert str(positions.judge(late)["assessment"]).endswith("with 4 moves until the automatic draw")


def test_enough_moves_are_taken_for_the_longest_draw_count(client):
    assert embedded(client.get("/analysis/"), "study")["moves_sent"] == 120


@pytest.mark.parametrize("path", ["/analysis/", "/editor/", "/puzzles/"])
def test_a_bare_address_opens_the_game_that_the_visitor_plays(client, start, path):
    start(ruleset="international", black="human")
    assert client.get(path).context["ruleset"] == "international"
    assert client.get(path, {"fen": FIRST_POSITION}).context["ruleset"] == "american"


@pytest.mark.parametrize(
    ("ruleset", "fen", "words"),
    [
        ("russian", "W:W17-29:B1", "White has 13 pieces, but a side has at most 12."),
        ("international-10", "W:W30-50:B1", "White has 21 pieces, but a side has at most 20."),
        ("pool", "B:W21:B", "Black has no pieces."),
    ],
)
def test_the_editor_holds_each_game_to_its_own_pieces(client, ruleset, fen, words):
    assert words in client.get("/editor/", {"ruleset": ruleset, "fen": fen, "go": "play"}).context["refusal"]


@pytest.mark.parametrize(("ruleset", "turns"), [("american", 40), ("russian", 40), ("international-10", 67)])
def test_the_ai_hears_of_a_draw_later_on_the_larger_board(ruleset, turns):
    state = Game(ruleset).state
    assert (is_well_along(state, turns - 1), is_well_along(state, turns)) == (False, True)


@pytest.mark.parametrize(
    ("ruleset", "pasted", "moves"),
    [
        ("russian", "1. cd4! fe5 2. d:f6 g7xe5 *", "c3-d4 f6-e5 d4:f6 g7:e5"),
        ("international-10", "1.32-28 19-23\n2.28x19 14x23 2-0", "32-28 19-23 28x19 14x23"),
    ],
)
def test_pasted_moves_come_back_as_the_site_writes_them(client, ruleset, pasted, moves):
    answer = client.get("/analysis/pasted/", {"ruleset": ruleset, "pasted": pasted}).json()
    assert answer["pasted"] == moves.split()


@pytest.mark.parametrize(
    ("asked", "words"),
    [
        ({"pasted": "1. 32-28 19-23"}, "That is a first move of International 10×10"),
        ({"pasted": "1. c3-d4 f6-e5"}, "not a move in American rules, which number the squares"),
        ({"pasted": "11-15 " * 160}, "too long to paste"),
        (
            {"ruleset": "brazilian", "fen": "W:W22,28:B10,18,24", "moves": "28x19"},
            "must take the most pieces",
        ),
    ],
)
def test_moves_that_cannot_be_played_get_their_cause(client, asked, words):
    assert words in client.get("/analysis/pasted/", asked).json()["message"]


@pytest.mark.parametrize("path", ["/analysis/", "/editor/"])
def test_a_position_from_the_larger_board_is_named_once(client, path):
    refusal = client.get(path, {"ruleset": "russian", "fen": "W:W33,34,35:B1"}).context["refusal"]
    assert refusal.count("International 10×10") == 1
