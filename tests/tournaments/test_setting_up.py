from dataclasses import replace

import pytest
from django.test import Client
from pytest_django.asserts import assertContains, assertNotContains

from accounts.models import User
from games.engine import Side
from games.lobby import codes, invitations
from games.models import Match, PageCode
from games.tournaments import jobs
from games.tournaments.models import Tournament
from games.tournaments.services import setup
from games.tournaments.views import setting_up as views
from games.upkeep import tidying
from tests.support.cast import HOST, account, options
from tests.support.events import Event, client_of
from tests.support.time_travel import DAY

pytestmark = pytest.mark.django_db


def test_a_name_is_enough_and_the_draw_rule_is_the_tournaments():
    made = Event(clock="").tournament
    assert (made.format, made.rounds, made.ruleset, made.draws) == ("swiss", None, "american", "tournament")
    assert (made.games, made.rated, made.is_listed, made.pause, made.time_control) == (
        1,
        False,
        False,
        None,
        "",
    )


def test_every_choice_reaches_the_games():
    event = Event(ruleset="international", other_clock=" 20 + 10", draws="standard", rated="on", rounds=" 2 ")
    for name in ("ada", "bob", "cy"):
        event.join_account(name)
    match = event.start()[0].match
    assert (match.source, match.ruleset, match.draws) == ("tournament", "international", "standard")
    assert (match.time_control, match.rated, event.tournament.rounds) == ("20+10", True, 2)


@pytest.mark.parametrize(
    ("form", "words"),
    [
        ({"name": " \u200b"}, "Give the tournament a name."),
        ({"name": "x" * 81}, "at most 80 characters"),
        ({"format": "knockout"}, "The format must be swiss or round-robin."),
        ({"rounds": "0"}, "from 1 to 30"),
        ({"rounds": "five"}, "from 1 to 30"),
        ({"clock": "fast"}, "A clock is minutes+seconds"),
        ({"games": "3"}, "must be 1 or 2"),
        ({"opening": "ballot", "ruleset": "international"}, "Ballots are for American rules"),
    ],
)
def test_a_bad_choice_is_named_and_the_rest_of_the_form_is_kept(form, words):
    response = client_of(account("olga")).post("/tournaments/new/", {"name": "Cup", "pause": "60"} | form)
    assertContains(response, words, status_code=400)
    assertContains(response, '<option value="60" selected>', status_code=400)
    assert not Tournament.objects.exists()


def test_a_round_robin_ignores_the_hidden_number_of_rounds():
    assert Event(format="round-robin", rounds="0").tournament.rounds is None


def test_a_guest_is_sent_to_sign_in(client):
    assert client.post("/tournaments/new/", {"name": "Cup"}).url.startswith("/accounts/login/")


def test_only_a_listed_one_is_shown_to_strangers(client):
    hidden, listed = Event("ann", name="Private cup"), Event(name="Public cup", listed="on")
    assertContains(client.get("/tournaments/"), listed.url)
    assertNotContains(client.get("/tournaments/"), "Private cup")
    for member in (hidden.client, client_of(hidden.entry("ann").owner)):
        assertContains(member.get("/tournaments/"), hidden.url)


def test_its_code_works_in_the_code_box_until_a_week_after_the_end(client, time):
    event = Event("ann bob")
    code = event.tournament.code
    assert client.post("/join/", {"code": f"{code[:3]} {code[3:]}"}).url == event.url
    event.play_round()
    for days, status in ((6, 302), (2, 404)):
        time.pass_while_up(days * DAY)
        tidying.delete_released_codes()
        assert client.get(f"/join/{code}/").status_code == status


def test_an_invitation_and_a_tournament_never_share_a_code(monkeypatch):
    draws = iter([7, 7, 8, 7, 8, 9])
    monkeypatch.setattr(codes.secrets, "randbelow", lambda _: next(draws))
    drawn = [Event().tournament.code, invitations.invite(HOST, options(), Side.RED).invitation.code]
    assert [*drawn, Event().tournament.code] == ["000007", "000008", "000009"]


def test_creation_is_limited_by_rate_and_by_how_many_are_unfinished(monkeypatch):
    monkeypatch.setattr(setup, "MOST_UNFINISHED", 2)
    first, _ = Event(), Event()
    assertContains(first.client.post("/tournaments/new/", {"name": "Cup"}), "2 unfinished", status_code=429)
    first.post("cancel/")
    monkeypatch.setattr(views, "CREATIONS", replace(views.CREATIONS, per_browser="1/hour"))
    answers = [first.client.post("/tournaments/new/", {"name": "Cup"}) for _ in range(2)]
    assert answers[0].status_code == 302
    assertContains(answers[1], "Too many tournaments have been created", status_code=429)


def test_only_the_organiser_and_staff_manage_it():
    event = Event("ann bob cy dee")
    [pairing, _] = event.start()
    before = event.tournament.version
    pages = ["settings/", "manage/", f"players/{event.entry('ann').pk}/", f"results/{pairing.pk}/"]
    actions = ["next-round/", "hold/", "close-entries/", "end/", "cancel/", pages[0], *pages[2:]]
    other = client_of(account("mallory"))
    for outsider in (Client(), client_of(event.entry("ann").owner), other):
        for path in actions:
            form = {"name": "Mine", "action": "remove", "result": "red"}
            assert outsider.post(event.url + path, form).status_code == 403, path
        assert all(outsider.get(event.url + path).status_code in (302, 403) for path in pages)
        assertNotContains(outsider.get(event.url), "next-round/")
    assert event.tournament.version == before
    User.objects.filter(username="mallory").update(is_staff=True)
    assert [other.get(event.url + path).status_code for path in pages] == [200] * 4


def test_an_organiser_cannot_reach_into_another_tournament():
    theirs, own = Event("ann bob"), Event()
    [pairing] = theirs.start()
    assert own.post(f"players/{theirs.entry('ann').pk}/", action="remove").status_code == 404
    assert own.post(f"results/{pairing.pk}/", result="red").status_code == 404


def test_the_rules_are_fixed_at_the_start_and_the_rest_can_change():
    event = Event("ann bob cy dee")
    assertContains(event.post("settings/", name="Cup", format="swiss", rated="on"), "guests", status_code=400)
    assert event.post("settings/", name="Cup", format="swiss", clock="3+2").status_code == 302
    event.play_round()
    event.play_round()
    stale = event.post("settings/", name="Cup", format="round-robin", clock="3+2")
    assertContains(stale, "can no longer change", status_code=400)
    assertContains(event.post("settings/", name="Cup", rounds="1"), "at least that many", status_code=400)
    assertContains(event.post("settings/", name="Cup", rounds="2"), "would finish", status_code=400)
    event.post("settings/", name="Final", rounds="4", listed="on")
    made = event.tournament
    assert (made.name, made.time_control, made.is_listed, made.rounds) == ("Final", "3+2", True, 4)


def test_it_can_be_cancelled_only_before_the_start(client):
    started, unstarted = Event("ann bob"), Event("ann")
    started.start()
    for event in (started, unstarted):
        event.post("cancel/")
    assert [client.get(event.url).status_code for event in (started, unstarted)] == [200, 404]


def test_one_that_was_left_for_half_a_year_is_cleared_up_and_its_games_are_kept(time):
    unstarted, stuck, league = (
        Event("ann"),
        Event("ann bob", games="2", rounds="3"),
        Event("cy dee", clock="14d"),
    )
    stuck.start()
    league.start()
    time.pass_while_up(182 * DAY)
    Match.objects.filter(id=league.game_of("cy").id).update(updated_at=time.now)
    jobs.close_abandoned()
    assert Tournament.objects.filter(status="finished").count() == 0
    time.pass_while_up(2 * DAY)
    jobs.close_abandoned()
    assert dict(Tournament.objects.values_list("id", "status")) == {
        stuck.id: "finished",
        league.id: "playing",
    }
    assert stuck.points() == {"ann": 0, "bob": 0}

    time.pass_while_up(400 * DAY)
    for job in (
        tidying.delete_abandoned_games,
        tidying.delete_old_guest_games,
        tidying.delete_released_codes,
    ):
        job()
    assert [Client().get(f"/games/{one['game']}/").status_code for one in stuck.json()["pairings"]] == [
        200
    ] * 2
    assert not PageCode.objects.filter(path=unstarted.url).exists()
