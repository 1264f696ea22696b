import random
from operator import call

import pytest

from games.engine import Reason, Ruleset
from games.study.learn import drills

EVERY_DRILL = [(slug, ruleset) for slug, versions in drills.by_slug().items() for ruleset in versions]


LONG = ("second-position", "fourth-position")
SLOW_IF_LONG = [pytest.param(*one, marks=[pytest.mark.slow] * (one[0] in LONG)) for one in EVERY_DRILL]


def drill_of(slug, ruleset=Ruleset.AMERICAN):
    return drills.by_slug()[slug][ruleset]


def after(slug, moves, move, ruleset=Ruleset.AMERICAN):
    drill = drill_of(slug, ruleset)
    game = drill.game(moves.split())
    return drill.answer(game, game.state.find_move(move), call)


def follow_hint(drill, game):
    return drill.answer(game, drill.hint(game, False, call).arrows[0], call)


@pytest.mark.parametrize(("slug", "ruleset"), SLOW_IF_LONG)
def test_following_the_hints_completes_the_drill(slug, ruleset):
    drill = drill_of(slug, ruleset)
    step = drill.prompt()
    while not step.finished:
        step = follow_hint(drill, step.game)
        assert step.tone != "bad", str(step.headline)
    assert str(step.headline) == "Drill complete!"
    if slug == "blockade":
        assert step.game.outcome.reason is Reason.BLOCKED


def test_a_slip_is_taken_back_and_explained_exactly():
    step = after("race-to-the-crown", "", "10-15")
    assert (step.tone, step.game.moves) == ("bad", [])
    assert str(step.headline).startswith("10-15 l")
    assert str(step.detail).startswith("Black answers 19x10")
    assert str(step.refutation[0]) == "19x10"
    step = after("the-long-diagonal", "", "15-1", Ruleset.INTERNATIONAL)
    assert str(step.headline) == "15-1 loses a drawn position."
    assert str(step.detail).endswith("wins in 3 moves.")


def test_a_slower_win_stands_and_names_the_quicker_one():
    step = after("two-kings-against-one", "", "18-14")
    assert len(step.game.moves) == 2
    assert str(step.detail).startswith("18-14 still wins, but ")


def test_the_corner_can_be_given_up_too_soon():
    slug = "hold-the-double-corner"
    step, slips = drill_of(slug).prompt(), []
    while not step.finished:
        moves = [str(move) for move in step.game.moves]
        tried = [after(slug, " ".join(moves), str(move)) for move in step.game.legal_moves()]
        slips += [str(one.headline) for one in tried if one.tone == "bad"]
        step = next(one for one in tried if one.tone != "bad")
    assert any("you are caught on move" in slip for slip in slips)


def test_beyond_the_tables_the_search_sees_a_slip():
    step = after("three-kings-against-two", "", "19-24")
    assert (str(step.headline), step.game.moves) == ("19-24 loses.", [])
    assert str(step.detail) == "Black answers 28x19x10, and wins in 9 moves."


@pytest.mark.django_db
def test_a_drill_is_played_over_http(client):
    url = "/drills/race-to-the-crown/?ruleset=international"
    assert client.post(url, {"move": "15-18"}).json()["moves"][0] == "15-18"
    assert client.post(url, {"action": "hint"}).json()["arrows"] == ["15-18"]
    assert client.post(url, {"moves": "15-18", "move": "31-26"}).json()["code"] == "bad_position"
    assert client.post(url, {"move": "1-5"}).json()["code"] == "illegal_move"


@pytest.mark.parametrize(
    ("slug", "move", "words"),
    [
        ("first-position", "6-2", "6-2 lets the win slip."),
        ("second-position", "3-7", "3-7 lets the win slip."),
        ("fourth-position", "23-19", "23-19 lets the win slip."),
        ("paynes-draw", "10-15", "10-15 loses a drawn position."),
    ],
)
def test_a_slip_in_a_classic_ending_is_taken_back(slug, move, words):
    assert str(after(slug, "", move).headline).startswith(words)


@pytest.mark.django_db
def test_a_finished_drill_is_marked_in_the_list(client):
    step = {"moves": [], "finished": False}
    while not step["finished"]:
        asked = {"moves": " ".join(step["moves"])}
        hint = client.post("/drills/blockade/", asked | {"action": "hint"}).json()
        step = client.post("/drills/blockade/", asked | {"move": hint["arrows"][0]}).json()
    rows = client.get("/drills/").text.split('class="row-link" href="')[1:]
    assert [row.split('"')[0] for row in rows if "done-mark" in row] == ["/drills/blockade/?ruleset=american"]


CIRCLING = (
    "18-23 32-28 19-16 28-24 16-20 24-28 20-16 28-24 23-18 24-27 18-15 27-24 16-20 24-28 20-16 28-24 15-18 "
    "24-27 18-14 27-23 16-20 23-27 20-16 27-23 16-20 23-27 14-18 27-32 18-15 32-28 15-19 28-32 20-16 32-27 "
    "16-20 27-32 19-23 32-28 23-18 28-32 20-24 32-28 24-27 28-32 27-23 32-28 23-27 28-32 27-23 32-28 23-26 "
    "28-24 18-14 24-20 26-22 20-16 22-26 16-20 14-18 20-24 26-31 24-28"
)


@pytest.mark.django_db
def test_a_third_repetition_is_called_by_its_name(client):
    step = client.post("/drills/two-kings-against-one/", {"moves": CIRCLING, "move": "31-27"}).json()
    assert "draw by repetition" in step["headline"] + step["detail"]
    assert step["tone"] == "bad"


def test_a_move_toward_a_repetition_is_refused_while_there_is_still_a_way_on():
    step = after("two-kings-against-one", " ".join(CIRCLING.split()[:48]), "27-23")
    assert (str(step.headline), step.finished) == ("27-23 goes round in circles.", False)
    assert "draw by repetition" in str(step.detail)


@pytest.mark.parametrize("seed", [0, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(1, 6))])
@pytest.mark.parametrize(("slug", "ruleset"), [one for one in EVERY_DRILL if one[0] not in LONG])
def test_a_wanderer_always_finds_a_way_on(slug, ruleset, seed):
    """After random moves, many of them back and forth, the hints must still finish the drill."""
    rng, drill = random.Random(seed), drill_of(slug, ruleset)
    step = drill.prompt()
    # Five pieces are slower: each move takes a search as well as the tablebase.
    tries = 12 if slug in ("three-kings-against-two", "paynes-draw") else 60
    while not step.finished:
        game, tries = step.game, tries - 1
        back = [move for move in game.legal_moves() if move.path[::-1] in [m.path for m in game.moves[-2:]]]
        wanted = rng.choice(back if back and rng.random() < 0.6 else game.legal_moves())
        if tries > 0 and (step := drill.answer(game, wanted, call)).tone != "bad":
            continue
        assert not step.finished, str(step.headline)
        step = follow_hint(drill, game)
        assert step.tone != "bad", str(step.headline)
    assert str(step.headline) == "Drill complete!"
