import pytest
from django.contrib.sessions.models import Session
from django.test import Client
from pytest_django.asserts import assertContains, assertNotContains

from games.engine import Outcome, Reason, Side
from games.models import Match
from games.services import store
from games.services.finish import finish
from tests import cast
from tests.positions import random_game

pytestmark = pytest.mark.django_db


def test_the_front_page_stores_nothing(client):
    assertContains(client.get("/"), "Start game")
    assert not Session.objects.exists()


def test_the_defaults_start_a_game_against_the_ai(client):
    response = client.post("/games/new/", follow=True)
    match = response.context["match"]
    assert (match.mode, match.ruleset, match.draws, match.ai_side) == (
        "screen",
        "american",
        "standard",
        "black",
    )


def test_the_panel_remembers_the_last_choices(client):
    choices = {"ruleset": "international", "red": "ai", "black": "human", "level": "4", "draws": "tournament"}
    client.post("/games/new/", choices)
    assert choices.items() <= client.get("/").context["chosen"].items()


@pytest.mark.parametrize(
    ("form", "cause"),
    [
        ({"red": "ai", "black": "ai"}, "only one side"),
        ({"level": "6"}, "level must be 1, 2, 3, 4 or 5"),
        ({"mode": "solo"}, "mode must be"),
        ({"ruleset": "russian"}, "ruleset must be"),
        ({"draws": "none"}, "draw rule must be"),
        ({"fen": "<b>"}, "“&lt;b&gt;” is not a FEN"),
        ({"fen": "B:W:B1"}, "Black has no pieces"),
        ({"fen": "B:W32:B1-13"}, "Red has 13 pieces"),
        ({"fen": "B:W32:B1"}, "already a draw"),
        ({"fen": "B:W32,30:B28"}, "Red is to move but cannot"),
    ],
)
def test_a_refused_form_names_the_cause(client, form, cause):
    assertContains(client.post("/games/new/", form), cause, status_code=400)
    assert not Match.objects.exists()


def test_a_refused_form_keeps_what_was_chosen(client):
    response = client.post("/games/new/", {"ruleset": "international", "fen": "B:W99:B1"})
    assertContains(response, 'value="international" checked', status_code=400)
    assertContains(response, 'value="B:W99:B1"', status_code=400)


def test_the_front_page_lists_only_ones_own_unfinished_games(client):
    going, ended = (client.post("/games/new/").url for _ in range(2))
    finish(store.load(ended.split("/")[2]), Outcome(None, Reason.ABORTED))
    assertContains(client.get("/"), going)
    assertNotContains(client.get("/"), ended)
    assertNotContains(Client().get("/"), going)


def test_the_invitation_link_leads_to_the_network_address(settings):
    settings.NETWORK_ORIGIN = "http://192.0.2.5:8000"
    response = Client(SERVER_NAME="localhost").post("/games/new/", {"mode": "friend"}, follow=True)
    assertContains(response, f"http://192.0.2.5:8000/join/{response.context['state']['code']}/")


def test_the_names_are_settings(client, settings):
    settings.SITE_NAME, settings.AI_NAME = "Damas", "Robo"
    response = client.get("/")
    assertContains(response, "Robo")
    for usual in ("Crownhead", "SartabaAI"):
        assertNotContains(response, usual)


def test_an_unknown_game_is_not_found(client):
    assert client.get("/games/nosuchgame/").status_code == 404


@pytest.mark.parametrize("draws", ["standard", "tournament"])
def test_the_stored_state_is_the_engines(draws):
    game = random_game(3, ruleset="international", draws=draws)
    match_id = cast.friend_game(ruleset="international", draws=draws)
    for move, state in zip(game.moves, game.states[1:], strict=True):
        assert cast.play_moves(match_id, str(move)).state == state
    assert store.load(match_id).outcome == game.outcome


def test_a_change_from_an_old_version_is_not_written():
    match_id = cast.friend_game()
    old = store.load(match_id)
    cast.play_moves(match_id, "11-15")
    old.draw_offer = Side.RED
    with pytest.raises(store.OvertakenError):
        store.commit(old)
    assert store.load(match_id).moves == "11-15"
