from io import BytesIO
from urllib.robotparser import RobotFileParser

import pytest
from django.test import Client
from PIL import Image

from games.engine import Ruleset, Side
from games.previews.picture import Scene, corner_of
from games.study.learn import puzzles
from tests.support.markup import Page

pytestmark = pytest.mark.django_db


def stranger_sees(url):
    return Page(Client().get(url))


def colours_on(picture_url, scene):
    """The colour of the piece on each square that has one, going by a pixel of its rim."""
    picture = Image.open(BytesIO(Client().get(picture_url).content))
    assert (picture.format, picture.size) == ("PNG", (1200, 630))
    size, found = 560 // scene.ruleset.board.size, {}
    for square in scene.ruleset.board.squares:
        x, y = corner_of(square, scene)
        red, green, _ = picture.getpixel((x + size * 0.83, y + size * 0.47))
        if red > 2 * green:
            found[square] = "red"
        elif green < 80 or red > 190:
            found[square] = "black" if green < 80 else "white"
    return found


@pytest.mark.parametrize("ruleset", Ruleset)
def test_a_puzzles_preview_shows_its_position_and_no_answer(ruleset):
    puzzle = puzzles.of_ruleset(ruleset)[-1]
    position, page = puzzle.start().state.position, stranger_sees(f"/puzzles/{puzzle.id}/")
    expected = {square: ruleset.colour(side) for side in Side for square in position.pieces(side)}
    assert colours_on(page.meta("og:image"), Scene(ruleset, position, position.turn)) == expected
    assert " to move and " in page.meta("og:title")
    said = " ".join(page.meta(f"og:{key}") for key in ("title", "description", "image", "image:alt"))
    assert puzzle.solution[0] not in said
    assert "last=" not in said


def test_a_games_preview_follows_the_game(client):
    start = {"black": "human", "fen": "B:W18:B14,1"}
    before = stranger_sees(client.post("/games/new/", start).url)
    assert before.meta("og:title") == "Red against Black"
    url = client.post("/games/new/", start | {"move": "14x23"}).url
    after = stranger_sees(url)
    assert after.meta("og:title") == "Red won against Black"
    assert after.meta("og:description").startswith("A game of 1 move under American rules.")
    assert after.meta("og:image:alt") == "A checkers board. Pieces: Red 2, Black 0."
    assert after.meta("twitter:card") == "summary_large_image"
    scene = Scene(Ruleset.AMERICAN, Ruleset.AMERICAN.start)
    assert colours_on(before.meta("og:image"), scene) == {1: "red", 14: "red", 18: "black"}
    assert colours_on(after.meta("og:image"), scene) == {1: "red", 23: "red"}
    assert url.split("/")[2] not in after.meta("og:image")


def test_the_ai_is_named_as_text(client, settings):
    settings.AI_NAME = '"><b>Robo'
    page = stranger_sees(client.post("/games/new/", {"red": "ai", "black": "human", "level": "3"}).url)
    assert page.meta("og:title") == 'Black against "><b>Robo, level 3'
    assert "bottom=black" in page.meta("og:image")


def test_only_a_stranger_is_invited_to_try_the_same_opponent(client):
    url = client.post("/games/new/", {"ruleset": "russian", "level": "4"}).url
    [link] = [href for href in stranger_sees(url).values("href") if "level=4" in href and "rated" not in href]
    chosen = Client().get(link).context["chosen"]
    assert (chosen["ruleset"], chosen["level"], chosen["black"]) == ("russian", "4", "ai")
    assert link not in Page(client.get(url)).values("href")


def test_the_analysis_boards_preview_leads_back_to_its_position():
    page = stranger_sees("/analysis/?ruleset=russian&fen=B:WK18:B1")
    assert page.meta("og:title") == "Black to move."
    assert stranger_sees(page.meta("og:url")).meta("og:image") == page.meta("og:image")
    assert "K18" in page.meta("og:image")


def test_a_picture_needs_no_visitor_and_may_be_cached(client, django_assert_num_queries):
    client.post("/games/new/")
    with django_assert_num_queries(0):
        response = client.get("/picture.png?fen=B:W18:B14")
    assert response["Cache-Control"] == "public, max-age=2592000, immutable"
    assert "Cookie" not in response["Vary"]
    assert not response.cookies


@pytest.mark.parametrize(
    ("query", "reason"),
    [
        ("", "is not a FEN"),
        ("fen=B:W50:B1", "no square 50"),
        ("fen=B:W18:B1&last=1-99", "no square 99"),
        ("fen=B:W18:B1&ruleset=chess", "unknown ruleset or side"),
        ("fen=B:W18:B1&winner=green", "unknown ruleset or side"),
        (f"fen=B:W18:B1&last={'1-' * 450}2", "too long"),
    ],
    ids=range(6),
)
def test_a_bad_address_is_told_why(client, query, reason):
    response = client.get(f"/picture.png?{query}")
    assert response.status_code == 400
    assert reason in response.text


def test_pictures_are_rate_limited(client, settings, monkeypatch):
    settings.RATE_LIMITS = True
    monkeypatch.setattr("games.previews.views.draw", lambda scene: b"")
    statuses = [client.get("/picture.png?fen=B:W18:B1").status_code for _ in range(121)]
    assert statuses == [200] * 120 + [429]


def test_robots_lets_a_chat_app_fetch_a_game_but_no_search_engine(client):
    robots = RobotFileParser()
    robots.parse(client.get("/robots.txt").text.splitlines())
    for path in ("/games/abc/", "/analysis/", "/join/ABCDEF/"):
        assert robots.can_fetch("Twitterbot/1.0", path)
        assert not robots.can_fetch("Googlebot", path)
    assert robots.can_fetch("Twitterbot/1.0", "/picture.png")
    assert not robots.can_fetch("Twitterbot/1.0", "/accounts/login/")
