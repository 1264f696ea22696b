"""No public page leads to an unlisted tournament, its games or its players' nicknames."""

import re
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone
from pytest_django.asserts import assertContains, assertNotContains

from accounts.identity.visitors import Visitor
from accounts.models import User
from games.tournaments.models import Tournament
from games.tournaments.services import entries, ownership
from tests.support import cast
from tests.support.events import Event, client_of, old_account

pytestmark = pytest.mark.django_db

PUBLIC = (
    *("/players/ada/", "/players/ada/pdn/", "/players/olga/", "/tournaments/", "/leaderboard/", "/"),
    *("/sitemap.xml", "/analysis/explorer/?source=rated"),
)


@pytest.fixture(params=["casual", "rated"])
def event(request):
    """Ada has finished one game against Timmy, and is playing another."""
    event = Event(games="2", **({"rated": "on"} if request.param == "rated" else {}))
    event.ada = event.join_account("ada")
    event.join_account("tim")
    event.manage("tim", "rename", name="Timmy")
    [first] = event.start()
    cast.play_then_resign(first.match_id, event.ada)
    event.games = [pairing.match_id for pairing in event.tournament.pairings.all()]
    event.secrets = {event.id, "Club night", "Timmy", *event.games}
    return event


def shown(event, client):
    text = "".join(client.get(url).getvalue().decode() for url in PUBLIC)
    return {secret for secret in event.secrets if secret in text}


def test_public_pages_show_it_only_while_it_is_listed(event):
    strangers = [Client(), client_of(cast.account("eve"))]
    assert [shown(event, client) for client in strangers] == [set(), set()]
    Tournament.objects.update(is_listed=True)
    assert shown(event, strangers[0]) == event.secrets
    Tournament.objects.update(is_listed=False)
    assert shown(event, strangers[0]) == set()
    Tournament.objects.update(is_listed=True, awaits_players=True)
    assert shown(event, strangers[0]) == set()


@pytest.mark.parametrize("then", ["a second player joins", "the guest signs in to an older account"])
def test_a_new_accounts_is_listed_once_it_has_other_players(client, then):
    notice, organiser = "is listed once two other players", cast.account("olga")
    assertContains(client_of(organiser).get("/tournaments/new/"), notice)
    event = Event("ann", listed="on")
    User.objects.update(date_joined=timezone.now() - timedelta(days=4))
    entries.join(event.id, organiser)
    assertNotContains(client.get("/tournaments/"), event.url)
    assertContains(event.client.get(event.url), notice)
    if then == "a second player joins":
        event.join("bob")
    else:
        ownership.adopt(Visitor(guest="ann"), old_account("ada"))
    assertContains(client.get("/tournaments/"), event.url)
    assertNotContains(event.client.get(event.url), notice)


def test_the_result_still_counts_on_the_profile_and_its_owner_has_the_links(event, client):
    assertContains(client.get("/players/ada/"), "a player in a private tournament")
    assert not re.search(r"\btim\b", client.get("/players/ada/").text)
    assert client.get("/players/ada/pdn/").getvalue() == b""
    own = client_of(event.ada)
    assertContains(own.get("/players/ada/"), event.url)
    assertContains(own.get("/players/ada/"), f"/games/{event.games[0]}/")
    assert b"Tournament game" in own.get("/players/ada/pdn/").getvalue()


def test_a_games_link_leads_to_the_tournament_only_for_those_who_know_it(event, client):
    url = f"/games/{event.games[0]}/"
    for path in ("", "review/", "pdn/"):
        assert not re.search(f"{event.id}|Club night", client.get(url + path).text)
    assertNotContains(client.get(url, headers={"Referer": "http://testserver/tournaments/"}), event.id)
    assertContains(
        client.get(url, headers={"Referer": f"http://testserver{event.url}crosstable/"}), event.url
    )
    for known in (client_of(event.ada), event.client):
        assertContains(known.get(url), event.url)


def test_search_engines_are_asked_to_leave_out_its_pages_and_downloads(client):
    event = Event("ann bob")
    event.start()
    for path in ("", "projector/", "crosstable/", "standings.csv", "standings.json", "games.pdn"):
        assert client.get(event.url + path)["X-Robots-Tag"] == "noindex"
