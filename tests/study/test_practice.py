"""From a lost game to a key moment, and on to practice on later days."""

from datetime import UTC, datetime

import pytest
from django.test import Client

from games.study.models import Learner, Mistake, ReviewedGame, learning
from tests.study.conftest import SPRUNG, TRAP
from tests.support.markup import Page, embedded

pytestmark = pytest.mark.django_db

DAY = 24 * 60 * 60


def due(client):
    page = client.get("/practice/")
    return embedded(page, "stages") if "stages" in page.context else []


def test_the_review_opens_on_the_position_before_the_players_mistake(client, lose, review):
    url = lose()
    assert "study/moments.html" in [one.name for one in client.get(url).templates]
    (moment,) = review(url)["moments"]
    assert (moment["fen"], moment["prompt"]["bad_arrows"]) == (TRAP, ["7-10"])
    assert moment["lesson"] == {"title": "Spot the trap", "url": "/learn/spot-the-trap/"}
    found = client.post(moment["url"], {"move": "16-19"}).json()
    assert (found["result"], found["arrows"], found["bad_arrows"]) == ("solved", ["16-19"], ["7-10"])
    assert found["detail"] == "You had played 7-10. It allows a shot: Black gives a piece, then takes two."
    happened, could_have = found["replays"]
    assert (happened["moves"], could_have["moves"][0]) == (SPRUNG.split(), "16-19")


def test_the_same_move_and_another_bad_one_are_refuted(client, lose, review):
    (moment,) = review(lose())["moments"]
    again = client.post(moment["url"], {"move": "7-10"}).json()
    assert (again["headline"], again["refutation"]) == (
        "7-10 is what you played.",
        SPRUNG.split()[1:],
    )
    other = client.post(moment["url"], {"move": "14-17"}).json()
    assert (other["detail"], other["refutation"]) == ("It lets Black take a piece for nothing.", ["22x13"])


def test_any_sound_move_solves_a_key_moment(client, lose, review):
    (moment,) = review(lose("B:W22,27,28:B12,14,16", "14-17 22x13"))["moments"]
    for move in ("16-19", "16-20"):
        assert client.post(moment["url"], {"move": move}).json()["headline"] == f"Yes, {move} is better!"


def test_key_moments_are_the_players_own_and_at_most_three(client, lose, review):
    url = lose(
        "",
        "9-13 22-17 13x22 25x18 10-14 18x9 5x14 23-18 14x23 27x18 11-15 18x11 8x15 24-19 15x24 28x19 "
        "12-16 19x12 7-11 26-23 11-15 23-18 15x22",
    )
    report = review(url)
    plies = [int(moment["url"].split("/")[-2]) for moment in report["moments"]]
    assert 0 < len(plies) <= 3
    assert all(ply % 2 for ply in plies)
    assert client.post(f"{url}2/", {"action": "hint"}).json()["code"] == "not_found"
    assert client.post(f"{url}999/", {"action": "hint"}).json()["code"] == "not_found"


def test_a_watcher_and_a_shared_screen_get_the_whole_game_and_no_practice(client, lose, review):
    url, watcher = lose(), Client()
    assert embedded(watcher.get(url), "study")["own_side"] is None
    assert "moments" not in watcher.post(url).json()
    assert watcher.post(f"{url}1/", {"action": "hint"}).status_code == 403
    assert embedded(client.get(url, {"view": "game"}), "study")["own_side"] == "red"
    assert "moments" not in review(lose(black="human"))
    assert not Mistake.objects.exists()


def test_a_failed_mistake_is_back_tomorrow_and_a_solved_one_later_and_later(client, lose, review, time):
    (moment,) = review(lose())["moments"]
    client.post(moment["url"], {"move": "14-17"})
    solved_late = client.post(moment["url"], {"move": "16-19"}).json()
    assert solved_late["progress"] == {"due": "Comes back for practice tomorrow."}
    assert "Your next position comes back tomorrow." in client.get("/practice/").text
    gaps = []
    for move in ("16-19", "16-19", "16-19", "14-17", "16-19", "16-19"):
        gaps.append(0)
        while not (stages := due(client)):
            time.pass_while_down(DAY)
            gaps[-1] += 1
        assert stages[0]["fen"] == TRAP
        client.post(stages[0]["url"], {"move": move})
    assert gaps == [1, 3, 7, 16, 1, 3]


def test_tomorrow_begins_at_the_players_own_midnight(client, lose, review, time):
    review(lose())
    client.post(due(client)[0]["url"], {"action": "solution", "tz": "America/New_York"})
    time.now = datetime(2027, 3, 2, 4, 59, tzinfo=UTC)
    assert not due(client)
    time.pass_while_down(60)
    assert due(client)


def test_opening_a_review_again_changes_nothing(client, lose, review):
    url = lose()
    client.post(review(url)["moments"][0]["url"], {"move": "16-19"})
    review(url)
    assert (Mistake.objects.get().solved, ReviewedGame.objects.get().mistakes) == (1, {"shot_allowed": 1})
    review(lose())
    assert len(due(client)) == 1


def test_nobody_can_answer_anothers_practice(client, lose, review):
    review(lose())
    assert Client().post(due(client)[0]["url"], {"action": "solution"}).status_code == 404


def test_only_the_latest_mistakes_and_games_are_kept(client, lose, review, monkeypatch):
    monkeypatch.setattr(learning, "MOST_MISTAKES", 1)
    monkeypatch.setattr(learning, "MOST_REVIEWED_GAMES", 1)
    review(lose())
    review(lose("B:W22,27,28:B12,14,16", "14-17 22x13"))
    assert (Mistake.objects.get().played, ReviewedGame.objects.get().mistakes) == ("14-17", {"hanging": 1})


def test_an_empty_practice_offers_the_games_that_have_no_review(client, lose, review):
    assert "Nothing to practise yet." in client.get("/practice/").text
    assert not Learner.objects.exists()
    url = lose()
    assert url in Page(client.get("/practice/")).values("href", "a")
    client.post(review(url)["moments"][0]["url"], {"move": "16-19"})
    assert url not in Page(client.get("/practice/")).values("href", "a")
