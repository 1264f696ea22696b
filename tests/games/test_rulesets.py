"""Choosing a ruleset, and meeting an opponent in it."""

import json

import pytest
from django.test import Client
from pytest_django.asserts import assertContains, assertNotContains

from games.engine import Ruleset, Side
from games.lobby import next_games
from games.lobby.countries import national_games
from games.models import Match, Seek
from games.play import store
from games.play.policy import Action
from tests.support import cast
from tests.support.markup import Page, embedded, hidden_fields
from tests.support.national import NATIONAL

pytestmark = pytest.mark.django_db


def started(response):
    assert response.status_code == 302, response.context["errors"]
    return store.load(response.url.split("/")[2])


def test_the_columns_hold_a_ten_by_ten_game():
    kings = [f"K{square}" for square in range(11, 51)]
    fen = f"W:W{','.join(kings[:20])}:B{','.join(kings[20:])}"
    assert all(Match._meta.get_field(name).max_length >= len(fen) for name in ("fen", "start_fen"))
    assert all(one._meta.get_field("ruleset").max_length >= len("international-10") for one in (Match, Seek))


@pytest.mark.parametrize(
    ("languages", "first"),
    [
        ("pt-BR,pt;q=0.9,en-US;q=0.8", "brazilian pool"),
        ("pt-PT,pt;q=0.9", "spanish brazilian"),
        ("es-419", "spanish"),
        ("uk", "russian"),
        ("be", "russian"),
        ("de-BE", "international-10"),
        ("kk-Cyrl-KZ", "russian"),
        ("en-GB,it-CH;q=0.5", "italian"),
        ("en-JM", "pool"),
        ("nl;q=0.2,SK;q=0.9", "czech international-10"),
        ("it;q=0,ja", "international-10 russian"),
        ("", "international-10 russian"),
        ("*;;q=x", "international-10 russian"),
    ],
)
def test_the_visitors_own_game_is_first(languages, first):
    games = national_games(languages)
    assert games[: len(first.split())] == first.split()
    assert sorted(games) == sorted(NATIONAL)


@pytest.mark.parametrize("path", ["/", "/leaderboard/"])
def test_a_cache_is_told_that_the_order_depends_on_the_language(client, path):
    assert "Accept-Language" in client.get(path)["Vary"]


def test_the_panel_has_the_sites_own_two_first_and_american_chosen_in_any_country(client):
    page = Page(client.get("/", headers={"Accept-Language": "ru-RU"}))
    radios = [found for _, found in page.tags if found.get("name") == "ruleset"]
    assert [radio["value"] for radio in radios][:3] == ["american", "international", "russian"]
    assert [radio["value"] for radio in radios if "checked" in radio] == ["american"]
    assert {f"/rules/{ruleset}/" for ruleset in Ruleset} <= set(page.values("href"))


def test_hidden_choices_neither_refuse_a_national_game_nor_are_forgotten(client):
    own = {"draws": "standard", "opening": "ballot"}
    client.post("/games/new/", own)
    sent = hidden_fields(client.get("/")) | own | {"ruleset": "russian"}
    refused = client.post("/games/new/", sent | {"level": "6"})
    assert own.items() <= refused.context["chosen"].items()
    match = started(client.post("/games/new/", sent))
    assert (match.ruleset, match.draws, match.opening_turns) == ("russian", "tournament", 0)
    panel = client.get("/")
    assert (own | {"ruleset": "russian"}).items() <= panel.context["chosen"].items()
    assert "c3-d4" in embedded(panel, "previews")["given"]["legal"]


@pytest.mark.parametrize("ruleset", NATIONAL)
def test_a_first_move_on_the_front_page_starts_a_game_against_the_ai(client, ruleset):
    move = embedded(client.get("/", {"ruleset": ruleset}), "previews")["given"]["legal"][0]
    match = started(client.post("/games/new/", {"ruleset": ruleset, "move": move}))
    assert (match.ruleset, match.draws, match.ai_side) == (ruleset, "tournament", Side.BLACK)
    assert match.move_list == [move]


@pytest.mark.parametrize("ruleset", NATIONAL)
def test_an_invitation_and_its_rematch_keep_the_ruleset_and_the_clock(client, ruleset):
    form = {"mode": "friend", "ruleset": ruleset, "color": "black", "clock": "3d"}
    match = started(Client().post("/games/new/", form))
    invitation = client.get(f"/join/{match.invitation.code}/")
    assertContains(invitation, f"{'Black' if ruleset == 'pool' else 'White'}, and move first")
    assertContains(invitation, f'href="/rules/{ruleset}/"')
    assertNotContains(invitation, "Draw rule")
    match = started(client.post("/join/", {"code": match.invitation.code}))
    assertContains(client.get("/my-games/"), "<foreignObject", count=2 * ruleset.pieces_a_side)

    players = [match.seat[side].owner for side in Side]
    cast.play_then_resign(match.id, players[0], turns=2)
    for player in players:
        again = next_games.ask(match.id, player, Action.REMATCH).rematch
    assert (again.ruleset, again.draws, again.time_control) == (ruleset, "tournament", "3d")
    assert (again.state.position, again.seat[Side.BLACK].owner) == (ruleset.start, players[0])


def test_a_search_speaks_of_standard_draws_only_where_there_are_any(client):
    assertContains(client.get("/find/"), "standard draws")
    assertNotContains(client.get("/find/", {"ruleset": "spanish"}), "standard draws")


def test_the_sites_international_is_never_named_without_its_board(client):
    ada, choices = cast.account("ada"), {"ruleset": "international", "rated": True}
    cast.play_then_resign(cast.ai_game(ada, **choices), ada, turns=2)
    cast.ai_game(ada, **choices)
    challenge = cast.challenge(cast.account("bob"), ada, **choices)
    cast.sign_in(client, ada)
    for path in ("/my-games/", "/players/ada/", f"/games/{challenge}/", "/find/?ruleset=international"):
        text = client.get(path).text
        assert text.count("flying kings, 8×8") >= text.split("<script id=")[0].count("International") > 0
    cast.account("cy", 1500, ruleset="international")
    assertContains(client.get("/?ruleset=international"), "Top players, International (flying kings, 8×8)")


def test_an_accounts_data_has_a_game_in_its_own_notation(client):
    ada = cast.account("ada")
    cast.play_moves(cast.friend_game(ada, ruleset="czech"), "c3-d4 f6-e5 d4xf6")
    [game] = json.loads(cast.sign_in(client, ada).get("/accounts/export/").getvalue())["games"]
    assert (game["ruleset"], game["moves"]) == ("czech", "c3-d4 f6-e5 d4xf6")
