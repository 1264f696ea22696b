import re

import pytest
from django.test import Client
from django.urls import reverse
from pytest_django.asserts import assertContains

from games.engine import Ruleset
from games.study.learn import course, drills
from pages.views import SITEMAP
from tests.support import cast
from tests.support.markup import embedded

pytestmark = pytest.mark.django_db


def mentions_of_black(response):
    """Scripts are sent codes, and openings and tags keep their names."""
    text = re.sub(
        r"<script.*?</script>|"
        r"“Black”|“Black won”|Black (Hole|Widow)|red black level|(name=\"|id_)Black",
        "",
        response.text,
        flags=re.S,
    )
    return re.findall(
        r'.{0,30}(?:\bBlack\b|\bblack [a-z]|<div class="disc" data-colour="black").{0,30}', text
    )


@pytest.mark.slow
@pytest.mark.one_database
def test_no_page_of_a_game_with_red_says_black_or_draws_a_black_piece(client):
    ada, bob = cast.account("ada"), cast.account("bob")
    won = cast.play_then_resign(cast.friend_game(bob, ada), bob, turns=2).get_absolute_url()
    cast.sign_in(client, ada).post("/colours/", {"colours": "white"})
    upload = client.post(
        "/import/", {"text": "1. 11-15 22-18 0-1  1. 11-15 8-11 *  " + '[FEN "?:W22:B1"] 22-18 *'}
    ).url
    paths = [
        *map(reverse, SITEMAP),
        *(lesson.url for lesson in course.of().lessons),
        *(reverse("drill", args=[slug]) for slug in drills.by_slug()),
        *(won, f"{won}review/", f"{won}review/?view=game", upload, f"{upload}1/", f"{upload}2/"),
        *(f"{upload}1/details/", f"{upload}3/", f"{upload}3/exercise/", "/library/", "/analysis/"),
        *(
            "/players/ada/",
            "/practice/",
            "/accounts/",
            "/my-games/",
            "/?opponent=bob",
            "/analysis/?fen=B:W:B1",
        ),
        f"/games/{cast.challenge(bob, ada)}/",
        client.post("/games/new/", {"mode": "friend", "color": "black"}).url,
    ]
    pages = {path: client.get(path, follow=True) for path in paths}
    pages["refused"] = client.post("/games/new/", {"red": "ai", "black": "ai"})
    assert {path: found for path, page in pages.items() if (found := mentions_of_black(page))} == {}
    assert embedded(pages[won], "rulesets")["american"]["sides"]["black"]["colour"] == "white"
    assertContains(pages["/rules/"], '<div class="disc" data-colour="white"')
    assertContains(pages["/openings/"], "Black Widow")
    assert mentions_of_black(Client().get("/rules/"))


def test_names_and_the_protocol_are_left_alone(client):
    black = cast.account("Black")
    match = cast.play_then_resign(cast.friend_game(cast.HOST, black), cast.HOST, turns=2)
    client.post("/colours/", {"colours": "white"})
    assertContains(client.get(f"/games/{match.id}/review/"), "Black (White) · White won")
    assertContains(client.get(f"/games/{match.id}/"), '"winner": "black"')
    assertContains(client.get(f"/games/{match.id}/pdn/"), '[Black "Guest"]')


@pytest.mark.parametrize(
    ("ruleset", "second"), [("american", "White"), ("russian", "Black"), ("pool", "White")]
)
def test_a_game_that_has_a_white_side_keeps_its_colours(client, ruleset, second):
    client.post("/colours/", {"colours": "white"})
    sides = embedded(client.get("/"), "rulesets")[ruleset]["sides"]
    assert (sides["black"]["name"], sides["black"]["colour"]) == (second, second.lower())
    assert sides["red"]["colour"] == Ruleset(ruleset).colours[0]


def test_a_guests_choice_goes_with_them_into_an_account_and_to_its_other_devices(client):
    assert client.post("/colours/", {"colours": "white", "next": "/rules/"}).url == "/rules/"
    ada = cast.account("ada")
    client.post("/accounts/login/", {"login": "ada", "password": cast.PASSWORD})
    elsewhere = cast.sign_in(Client(), ada)
    assert not mentions_of_black(elsewhere.get("/faq/"))
    assert elsewhere.post("/colours/", {"colours": "usual", "next": "//elsewhere.example"}).url == "/colours/"
    assert mentions_of_black(client.get("/faq/"))


def test_the_settings_sheet_can_read_the_choice_and_send_a_change():
    client = Client(enforce_csrf_checks=True)
    assert client.get("/colours/", headers={"Accept": "application/json"}).json() == {"prefers_white": False}
    client.post("/colours/", {"colours": "white", "csrfmiddlewaretoken": client.cookies["csrftoken"].value})
    assert client.get("/colours/", headers={"Accept": "application/json"}).json() == {"prefers_white": True}
