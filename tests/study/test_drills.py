import random

import pytest

from games.engine import Reason, Ruleset
from games.study import drills

EVERY_DRILL = [
    (drill.slug, Ruleset(ruleset)) for drill in drills.by_slug().values() for ruleset in drill.positions
]


def after(slug, moves, move, ruleset=Ruleset.AMERICAN):
    drill = drills.by_slug()[slug]
    return drills.answer(drill, drill.game(ruleset, moves.split()), move)


@pytest.mark.parametrize(("slug", "ruleset"), EVERY_DRILL)
def test_following_the_hints_completes_the_drill(slug, ruleset):
    drill = drills.by_slug()[slug]
    step = drills.prompt(drill, drill.game(ruleset, []))
    while not step.finished:
        step = drills.answer(drill, step.game, str(drills.hint(step.game).arrows[0]))
        assert step.tone != "bad", step.headline
    assert step.headline == "Drill complete!"
    if slug == "blockade":
        assert step.game.outcome.reason is Reason.BLOCKED


def test_a_slip_is_taken_back_and_explained_exactly():
    step = after("race-to-the-crown", "", "10-15")
    assert (step.tone, step.game.moves) == ("bad", [])
    assert step.headline.startswith("10-15 l")
    assert step.detail.startswith("Black answers 19x10")
    step = after("the-long-diagonal", "", "15-1", Ruleset.INTERNATIONAL)
    assert step.headline == "15-1 loses a drawn position. Try another move."
    assert step.detail.endswith("wins in 3 turns.")


def test_a_slower_win_stands_and_names_the_quicker_one():
    step = after("two-kings-against-one", "", "18-14")
    assert len(step.game.moves) == 2
    assert step.detail.startswith("18-14 still wins, but ")


def test_the_corner_can_be_given_up_too_soon():
    drill = drills.by_slug()["hold-the-double-corner"]
    step, slips = drills.prompt(drill, drill.game(Ruleset.AMERICAN, [])), []
    while not step.finished:
        moves = [str(move) for move in step.game.moves]
        tried = [after(drill.slug, " ".join(moves), str(move)) for move in step.game.legal_moves()]
        slips += [one.headline for one in tried if one.tone == "bad"]
        step = next(one for one in tried if one.tone != "bad")
    assert any("you are caught on turn" in slip for slip in slips)


def test_beyond_the_tables_the_search_sees_a_slip():
    step = after("three-kings-against-two", "", "19-24")
    assert (step.headline, step.game.moves) == ("19-24 loses. Try another move.", [])
    assert step.detail == "Black answers 28x19x10, and wins in 9 turns."


@pytest.mark.django_db
def test_a_drill_is_played_over_http(client):
    url = "/drills/race-to-the-crown/?ruleset=international"
    assert client.post(url, {"move": "15-18"}).json()["moves"][0] == "15-18"
    assert client.post(url, {"action": "hint"}).json()["arrows"] == ["15-18"]
    assert client.post(url, {"moves": "15-18", "move": "31-26"}).json()["code"] == "bad_position"
    assert client.post(url, {"move": "1-5"}).json()["code"] == "illegal_move"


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
    assert (step.headline, step.finished) == ("27-23 goes round in circles. Try another move.", False)
    assert "draw by repetition" in step.detail


@pytest.mark.parametrize("seed", [0, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(1, 6))])
@pytest.mark.parametrize(("slug", "ruleset"), EVERY_DRILL)
def test_a_wanderer_always_finds_a_way_on(slug, ruleset, seed):
    """After random moves, many of them back and forth, the hints must still finish the drill."""
    rng, drill = random.Random(seed), drills.by_slug()[slug]
    step = drills.prompt(drill, drill.game(ruleset, []))
    # Five pieces are slower: each move takes a search as well as the tablebase.
    tries = 12 if slug == "three-kings-against-two" else 60
    while not step.finished:
        game, tries = step.game, tries - 1
        back = [move for move in game.legal_moves() if move.path[::-1] in [m.path for m in game.moves[-2:]]]
        wanted = rng.choice(back if back and rng.random() < 0.6 else game.legal_moves())
        if tries > 0 and (step := drills.answer(drill, game, str(wanted))).tone != "bad":
            continue
        assert not step.finished, step.headline
        step = drills.answer(drill, game, str(drills.hint(game).arrows[0]))
        assert step.tone != "bad", step.headline
    assert step.headline == "Drill complete!"
