from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.models import User
from games.ai.analysis import ENGINE_VERSION
from games.play import playing, store
from games.study import jobs
from games.study.analysis.review import reports
from games.study.models import REVIEW_LIFE, Review
from tests.study.test_verdicts import SHOT
from tests.support import cast
from tests.support.markup import embedded

pytestmark = pytest.mark.django_db

TRAPPED = "12-16 24-19 15x24 28x19x12"


def lost_game():
    match_id = cast.friend_game(fen=SHOT)
    cast.play_moves(match_id, TRAPPED)
    playing.resign(match_id, cast.HOST)
    return match_id


def test_a_review_grades_every_move_and_finds_where_the_game_turned(client, review):
    url = f"/games/{lost_game()}/review/"
    assert embedded(client.get(url), "study")["moves"] == TRAPPED.split()
    report = review(url)
    assert [verdict["grade"] for verdict in report["verdicts"]] == ["blunder", "best", "forced", "best"]
    assert report["turning_point"] == 0
    assert report["verdicts"][0]["demonstration"] == TRAPPED.split()
    assert report["outlook"][1] < report["outlook"][0] - 0.5


def test_a_review_shows_progress_and_is_computed_once(client, review, monkeypatch):
    match_id = cast.friend_game()
    cast.play_then_resign(match_id, cast.HOST, turns=14)
    url = f"/games/{match_id}/review/"
    assert client.post(url).json() == {"done": 6, "total": 15}
    first = review(url)
    monkeypatch.setattr(reports, "examine_for_review", None)
    assert client.post(url).json() == first


def test_a_review_by_an_older_engine_is_made_again(client, review):
    match_id = cast.friend_game()
    cast.play_then_resign(match_id, cast.HOST, turns=14)
    url = f"/games/{match_id}/review/"
    first = review(url)
    assert Review.objects.get().engine_version == ENGINE_VERSION > 1
    Review.objects.update(engine_version=1, findings=[[500, "", 500]] * 15)
    assert client.post(url).json() == {"done": 6, "total": 15}
    assert review(url) == first
    assert Review.objects.get().engine_version == ENGINE_VERSION


def test_a_review_is_cleared_after_its_life(client, review, monkeypatch):
    url = f"/games/{lost_game()}/review/"
    first, now = review(url), timezone.now()
    for age, left in ((REVIEW_LIFE - timedelta(hours=1), 1), (REVIEW_LIFE + timedelta(hours=1), 0)):
        with monkeypatch.context() as patch:
            patch.setattr(timezone, "now", lambda age=age: now + age)
            jobs.delete_old_reviews()
        assert Review.objects.count() == left
    assert review(url) == first


@pytest.mark.parametrize("kind", ["online", "rated"])
def test_a_live_online_or_rated_game_has_no_review(client, kind):
    match_id = cast.friend_game() if kind == "online" else cast.ai_game(cast.account("ada"), rated=True)
    assert client.get(f"/games/{match_id}/review/").url == f"/games/{match_id}/"
    assert client.post(f"/games/{match_id}/review/").status_code == 403


def test_reviewing_ones_own_casual_game_early_marks_it_assisted(start, review):
    match_id = start()
    cast.play_moves(match_id, "11-15 23-19")
    review(f"/games/{match_id}/review/")
    assert store.load(match_id).assisted


def test_the_engine_answers_any_position_with_its_best_line(client):
    asked = {"fen": "B:W14,16,19,25:B1,2,7,18", "moves": "7-10"}
    answer = client.post("/analysis/position/", asked).json()
    assert answer["line"][:2] == ["14x7", "2x11x20"]
    assert answer["assessment"].startswith("Red ")
    refused = client.post("/analysis/position/", asked | {"moves": "7-12"})
    assert (refused.status_code, refused.json()["code"]) == (400, "bad_position")


def test_the_engine_is_silent_about_ones_online_game_and_during_a_rated_one(client):
    ada = cast.account("ada")
    client.force_login(User.objects.get())
    fen = cast.play_moves(cast.friend_game(ada), "11-15").fen
    assert client.post("/analysis/position/", {"fen": fen}).json()["code"] == "not_allowed"
    assert "line" in client.post("/analysis/position/").json()
    cast.play_moves(cast.ai_game(ada, rated=True), "9-13")
    assert client.post("/analysis/position/").json()["code"] == "in_rated_game"
    assert client.post(f"/games/{lost_game()}/review/").json()["code"] == "in_rated_game"


@pytest.mark.parametrize(
    ("fen", "reason"),
    [
        ("B:W:B1", "Black has no pieces"),
        ("B:W32:B1-13", "Red has 13 pieces"),
        ("B:W5,6,10:B1", "Red is to move but cannot"),
        ("B:W5:B5", "5"),
        ("B:W33:B1", "33"),
    ],
)
def test_an_impossible_position_is_refused_with_the_reason(client, fen, reason):
    for path in ("/editor/", "/analysis/"):
        response = client.get(path, {"fen": fen, "go": "play"})
        assert response.status_code == 400
        assert reason in response.context["refusal"]
        assert response.context["typed"]


def test_the_editor_leads_to_a_game_or_to_analysis(client):
    asked = {"fen": "w:w21-22:bk9.", "ruleset": "international"}
    study = embedded(client.get("/editor/", asked | {"go": "analyse"}, follow=True), "study")
    assert (study["fen"], study["ruleset"]) == ("W:W21,22:BK9", "international")
    panel = client.get("/editor/", asked | {"go": "play"}, follow=True).context
    assert (panel["fen"], panel["chosen"]["red"], panel["chosen"]["black"]) == ("W:W21,22:BK9", "ai", "human")
