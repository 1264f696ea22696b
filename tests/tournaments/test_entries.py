import json
from dataclasses import replace

import pytest
from django.test import Client
from pytest_django.asserts import assertContains, assertNotContains

from accounts.identity.visitors import Visitor
from accounts.models import User
from games.errors import RefusedError
from games.tournaments.models import Tournament
from games.tournaments.services import entries, rounds
from games.tournaments.views import entering
from tests.support.cast import PASSWORD, account, state_for
from tests.support.events import Event, client_of
from tests.support.markup import embedded
from tests.support.threads import at_once
from tests.support.time_travel import DAY, MINUTE

pytestmark = pytest.mark.django_db


def join(event, nickname, client=None):
    return (client or Client()).post(f"{event.url}join/", {"nickname": nickname})


def test_a_guest_needs_only_a_nickname_and_an_account_only_a_tap():
    event, guest = Event(), Client()
    for _ in range(2):
        assert join(event, "  Zoe\u0308 \t\u202eB. ", guest).url == event.url
        assert event.post("join/").url == event.url
    assert list(event.points()) == ["Zoë B.", "olga"]
    assertContains(guest.get(event.url), "You are in, as Zoë B.")


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("", "Type a nickname"),
        ("\u200d\u3164", "Type a nickname"),
        ("x" * 31, "at most 30 characters"),
        ("ANN", "has that name already"),
        ("A n\u200bn", "has that name already"),
        ("\uff41nn", "has that name already"),
        ("\u0430nn", "has that name already"),
        ("Bob_Lee", "has that name already"),
        ("bob lee", "mistaken for bob_lee"),
        ("B0b-Leé.", "mistaken for bob_lee"),
        ("0lga", "mistaken for olga"),
    ],
)
def test_a_nickname_is_unique_and_poses_as_no_account_there(typed, words):
    event = Event("ann")
    event.join_account("bob_lee")
    assertContains(join(event, typed), words, status_code=400)
    assert len(event.points()) == 2


def test_names_that_only_look_odd_are_welcome(settings):
    event = Event()
    account("tom")
    names = ["Tom", "Guest 1", "Guest 2", "李明", "王芳", "🦊", "=1+1", "+1+1", "José", "Jose"]
    assert [join(event, name).status_code for name in names] == [302] * len(names)
    assertContains(join(event, settings.AI_NAME), "could be mistaken", status_code=400)


def test_an_account_that_comes_later_gets_its_own_name():
    event = Event("Tom ann")
    event.start()
    event.post("settings/", name="Club night", rounds="2")
    event.join_account("tom")
    assert list(event.points()) == ["Tom (guest)", "ann", "tom"]
    players = state_for(Visitor(), event.game_of("ann").id)["players"]
    assert {player["name"] for player in players.values()} == {"Tom (guest)", "ann"}


def test_a_rated_one_needs_accounts():
    event = Event(rated="on")
    assertContains(join(event, "ann"), "you need an account", status_code=400)
    assert event.points() == {}


def test_entries_close_and_open_again():
    event = Event()
    event.post("close-entries/")
    assertContains(join(event, "ann"), "The organiser has closed entries.", status_code=400)
    event.post("close-entries/", undo="")
    assert join(event, "ann").status_code == 302


def test_the_257th_player_is_refused():
    event = Event()
    model = event.tournament.entries.model
    model.objects.bulk_create(model(tournament_id=event.id, guest=n, name=n) for n in map(str, range(255)))
    assert join(event, "last").status_code == 302
    assertContains(join(event, "late"), "it has 256 players", status_code=400)


@pytest.mark.slow
def test_a_room_of_sixty_behind_one_address_joins_with_typos():
    event = Event("taken")
    code = event.tournament.code
    wrong = f"{(int(code) + 1) % 1_000_000:06}"
    for number in range(60):
        phone = Client()
        assert [phone.post("/join/", {"code": typed}).status_code for typed in [wrong] * 4 + [code]] == [
            *[400] * 4,
            302,
        ]
        assert [join(event, name, phone).status_code for name in ("taken", f"Pupil {number}")] == [400, 302]
    assert len(event.start()) == 30


def test_joining_is_limited(monkeypatch):
    monkeypatch.setattr(entering, "JOINS", replace(entering.JOINS, per_address="2/hour"))
    event = Event()
    assert [join(event, name).status_code for name in "abc"] == [302, 302, 429]
    monkeypatch.setattr(entries, "MOST_TOURNAMENTS_AT_ONCE", 1)
    Event("ann")
    with pytest.raises(RefusedError, match="Withdraw from one first"):
        event.join("ann")


@pytest.mark.django_db(transaction=True)
def test_of_those_who_take_one_name_at_once_one_gets_it():
    event = Event()
    answers = at_once(*(lambda n=n: entries.join(event.id, Visitor(guest=f"g{n}"), "Sam") for n in range(4)))
    assert answers.count("name_taken") == 3


def test_a_latecomer_joins_a_swiss_at_the_next_round_but_never_a_round_robin():
    swiss, robin = Event("ann bob cy", rounds="2"), Event("ann bob cy", format="round-robin")
    for event in (swiss, robin):
        event.start()
    assertContains(join(robin, "dee"), "round robin has begun", status_code=400)
    swiss.join("dee")
    assertContains(swiss.page("dee"), "You are in, as dee.")
    swiss.play_round()
    swiss.start()
    assert swiss.paired() == {"ann", "bob", "cy", "dee"}
    assertContains(join(swiss, "eve"), "The last round has begun", status_code=400)


def test_sitting_out_lasts_one_round_and_a_withdrawal_until_the_player_comes_back():
    event = Event("ann bob cy dee eve fay gus hal", rounds="4")
    event.play_round()
    for name in ("ann", "bob"):
        event.post("sit-out/", by=name)
    event.post("sit-out/", by="bob", undo="")
    event.post("withdraw/", by="cy")
    before = event.points()
    event.play_round()
    assert event.paired() == {"bob", "dee", "eve", "fay", "gus", "hal"}
    assert [event.points()[name] for name in ("ann", "cy")] == [before["ann"], before["cy"]]
    event.play_round()
    assert {"ann", "cy"} & event.paired() == {"ann"}
    event.post("join/", by="cy")
    event.start()
    assert "cy" in event.paired()


def test_one_who_withdraws_in_mid_game_is_told_so_and_can_undo_it():
    event = Event("ann bob cy dee")
    event.start()
    event.post("withdraw/", by="ann")
    for words in ("this game is your last", "Go to your board", "Come back"):
        assertContains(event.page("ann"), words)


def test_withdrawing_asks_first():
    event = Event("ann bob cy dee")
    event.play_round()
    assertContains(event.page("ann"), f'<a class="button" href="{event.url}withdraw/">')
    assertContains(client_of(event.entry("ann").owner).get(f"{event.url}withdraw/"), "Yes, withdraw")
    assert event.entry("ann").is_active


@pytest.mark.parametrize("name", ["Bye", "b y e!", "Forfeit", "anonymous", "Y0u"])
def test_a_nickname_cannot_pass_for_a_word_in_the_results(name):
    event = Event("ann")
    assertContains(join(event, name), "its own meaning", status_code=400)
    assertContains(event.manage("ann", "rename", name=name), "its own meaning", status_code=400)


def test_an_account_called_bye_is_told_from_a_bye():
    event = Event()
    event.join_account("bye")
    assert list(event.points()) == ["bye (player)"]


@pytest.mark.parametrize("kind", ["swiss", "round-robin"])
def test_a_guest_who_lost_their_browser_is_told_of_the_link_back(client, kind):
    event = Event("ann bob cy dee", format=kind)
    event.start()
    response = client.get(event.url)
    shown = response.context["parts"]["own"] if kind == "round-robin" else response.text
    assert "Ask the organiser for a link back." in shown


def test_withdrawing_before_the_start_leaves_no_trace():
    event = Event("ann")
    event.post("withdraw/", by="ann")
    assert event.points() == {}


def test_a_removed_player_loses_the_game_in_play_and_stays_out_until_let_back():
    event = Event("ann bob cy dee troll", games="2")
    event.manage("troll", "remove")
    assertContains(event.post("join/", by="troll"), "Only the organiser", status_code=400)
    event.start()
    event.manage("ann", "remove")
    assert sorted(event.points().values()) == [0, 0, 0, 2]
    assert "troll" not in event.points()
    assert len(event.in_play()) == 1
    event.manage("ann", "readmit")
    event.play_round()
    event.start()
    assert event.paired() == {"ann", "bob", "cy", "dee"}


def test_a_new_name_reaches_the_players_games_past_and_present():
    event = Event("rude bob", games="2")
    event.start()
    first = event.resign("rude")
    assertContains(event.manage("rude", "rename", name="BOB"), "has that name already", status_code=400)
    event.manage("rude", "rename", name="Ruth")
    for match in (first, event.game_of("bob")):
        assert {one["name"] for one in state_for(Visitor(), match.id)["players"].values()} == {"Ruth", "bob"}


def link_back(event, name):
    return event.client.get(event.manage(name, "link").url).context["share"]["link"]


def test_a_link_gives_a_guest_their_place_and_their_game_back_once():
    event = Event("ann bob")
    [pairing] = event.start()
    link, new_phone = link_back(event, "ann"), Client()
    join(Event(), "elsewhere", new_phone)
    assertContains(Client().get(link), "Continue as ann")
    assertContains(event.client.post(link), "The link has not been used.")
    assertNotContains(Client().get(event.url), link.split("/")[-2])
    assert new_phone.post(link).url == event.url
    assert embedded(new_phone.get(f"/games/{pairing.match_id}/"), "state")["you"]
    assert state_for(Visitor(guest="ann"), pairing.match_id)["you"] == []
    assertContains(Client().post(link, follow=True), "This link has been used, or has expired.")
    assert embedded(new_phone.get(event.url), "tournament-state")["game"] == pairing.match_id


def test_a_link_expires_is_replaced_by_a_newer_one_and_undoes_a_second_entry(time):
    event, phone = Event("ann"), Client()
    expired = link_back(event, "ann")
    time.pass_while_up(DAY + 1)
    assert phone.get(expired).status_code == 302
    replaced, latest = link_back(event, "ann"), link_back(event, "ann")
    assert phone.get(replaced).status_code == 302
    join(event, "ann again", phone)
    phone.post(latest)
    assert list(event.points()) == ["ann"]
    assertContains(phone.get(event.url), "You are in, as ann.")


def sign_in_as(guest, username):
    client = client_of(guest)
    assert client.post("/accounts/login/", {"login": username, "password": PASSWORD}).status_code == 302
    return client


def test_a_guest_who_signs_in_keeps_their_place_and_their_nickname():
    event = Event("Annie bob", games="2")
    [first], ann = event.start(), account("ann")
    client = sign_in_as(Visitor(guest="Annie"), "ann")
    assertContains(client.get(event.url), "you play bob")
    event.resign("bob")
    for match_id in (first.match_id, event.game_of("bob").id):
        state = state_for(ann, match_id)
        assert state["players"][state["you"][0]].items() >= {"name": "ann", "nickname": "Annie"}.items()


def test_an_account_never_holds_two_places():
    event = Event("Annie bob cy")
    event.join_account("ann")
    event.play_round()
    sign_in_as(Visitor(guest="Annie"), "ann")
    event.start()
    assert event.paired() == {"ann", "bob", "cy"}
    assert len(event.points()) == 4


def test_deleting_an_account_leaves_the_tables_whole():
    event = Event("bob cy", games="2", rounds="3")
    for name in ("ada_secret", "abe_secret"):
        event.join_account(name)
    event.manage("ada_secret", "rename", name="ada secret smith")
    event.play_round()
    event.start()
    User.objects.filter(username__endswith="secret").delete()
    event.play_round()
    data = event.json()
    assert {row["name"] for row in data["standings"]} == {"Anonymous", "Anonymous 2", "bob", "cy"}
    assert sum(row["points"] for row in data["standings"]) >= 7
    pages = [event.url + path for path in ("", "crosstable/", "standings.csv", "games.pdn", "projector/")]
    for path in pages + [f"/games/{one['game']}/" for one in data["pairings"] if one["game"]]:
        assertNotContains(Client().get(path), "secret")


def test_without_its_organiser_one_that_has_begun_goes_on_by_itself(time):
    begun, _ = Event("ann bob cy dee"), Event("ann")
    begun.play_round()
    User.objects.get(username="olga").delete()
    assert list(Tournament.objects.values_list("id", flat=True)) == [begun.id]
    time.pass_while_up(5 * MINUTE)
    for tournament_id in rounds.due():
        rounds.start_after_pause(tournament_id)
    assertContains(begun.page("ann"), "Round 2: you play")


def test_a_profile_and_the_data_download_list_the_players_tournaments(client):
    event = Event("bob", listed="on")
    own = client_of(event.join_account("ada"))
    assertContains(own.get("/players/ada/"), event.url)
    assertContains(client.get("/players/ada/"), event.url)
    [pairing] = event.start()
    assertContains(client.get("/players/ada/"), f"/games/{pairing.match_id}/")
    event.resign("bob")
    assertContains(client.get("/players/ada/"), "1st of 2")
    [played] = json.loads(own.get("/accounts/export/").getvalue())["tournaments_played"]
    assert (played["title"], played["final_rank"]) == ("Club night", 1)


def test_a_players_other_pages_watch_for_their_next_live_game():
    event, _ = Event("ann"), Event("ann", clock="3d")
    phone = client_of(Visitor(guest="ann"))
    assertContains(phone.get("/my-games/"), event.url)
    assertContains(phone.get("/rules/"), f'data-follows="{event.id}"')
    event.post("withdraw/", by="ann")
    assertNotContains(phone.get("/rules/"), "data-follows")
