from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone
from pytest_django.asserts import assertContains, assertNotContains

from accounts.models import User
from games.desk import cases
from games.desk.models import Case, Report
from tests.support import cast
from tests.support.events import Event, client_of

pytestmark = pytest.mark.django_db

MARKUP = '<b onclick="x">{{ 7|add:1 }}</b>'


def report(client, url, **form):
    return client.post("/report/", {"url": url, "reason": "offensive"} | form)


def queue():
    return [(case.about, case.shown_title) for case in Case.objects.waiting()]


@pytest.fixture
def pages():
    """One of each kind that can be reported, all of them ada's."""
    ada = cast.account("ada")
    event = Event()
    return {
        "/players/ada/": ("player", "ada"),
        f"/games/{cast.friend_game(ada, cast.FRIEND)}/": ("game", "ada – Guest"),
        event.url: ("tournament", "Club night"),
        client_of(ada).post("/import/", {"text": "1. 11-15 *", "name": "Ideas"}).url: ("collection", "Ideas"),
    }


def test_a_passer_by_reports_each_kind_of_page_by_one_link_and_one_button(client, pages):
    for path in pages:
        link = f"/report/?url={path}"
        assertContains(client.get(path), f'href="{link}"')
        assertContains(client.get(link), 'name="reason" value="offensive"')
        assertContains(client.post(link, {"reason": "offensive"}, follow=True), "Staff will look")
    assert queue() == list(pages.values())
    assert not client.session.keys()


@pytest.mark.parametrize(
    "form", ["https://checkers.example{}?page=2#games", "checkers.example{}", " {}pdn/ ", "{}"]
)
def test_a_link_is_taken_as_people_paste_it(client, form):
    cast.account("Дмитрий")
    for path in ("/players/Дмитрий/", "/players/%D0%B4%D0%BC%D0%B8%D1%82%D1%80%D0%B8%D0%B9/"):
        assert report(client, form.format(path)).status_code == 302
    assert report(client, "/players/Дмитрий").status_code == 302
    assert (queue(), Report.objects.count()) == ([("player", "Дмитрий")], 3)


@pytest.mark.parametrize("url", ["", "/faq/", "/players/nobody/", "/games/abc/", "http://[", "/players/%00/"])
def test_a_link_that_names_nothing_is_refused_and_the_text_is_kept(client, url):
    response = report(client, url, text="My words")
    assertContains(response, "not the link of a player", status_code=400)
    assertContains(response, "My words", status_code=400)


def test_a_player_reports_their_opponent_with_the_game_as_evidence(staff):
    ada, bob = cast.account("ada"), cast.account("bob")
    game = f"/games/{cast.friend_game(ada, bob)}/"
    report(client_of(bob), game, reason="cheating")
    assert (queue(), cases.reported_player_ids()) == ([("player", "ada")], [ada.user_id])
    page = staff.get(f"/desk/player/{ada.user_id}/")
    for evidence in ("Cheating", "bob", f'href="{game}"'):
        assertContains(page, evidence)


def test_the_longest_name_in_any_script_fits_wherever_its_address_is_stored():
    """PostgreSQL holds a column to its length, and each of these letters takes nine characters in a link."""
    name, own, other = "棋" * 30, Client(), Client()
    for client in (own, other):
        client.get("/accounts/signup/")
    form = {"username": name, "password1": cast.PASSWORD, "password2": cast.PASSWORD, "form_id": "a"}
    assert own.post("/accounts/signup/", form).status_code == 302
    assert report(other, f"/players/{name}/", form_id="b").status_code == 302
    assert queue() == [("player", name)]


def test_nobody_reports_themselves():
    ada = cast.account("ada")
    own_game = f"/games/{cast.ai_game(ada)}/"
    for path, words in (("/players/ada/", "your own profile"), (own_game, "no other player")):
        assertNotContains(client_of(ada).get(path), "/report/")
        assertContains(report(client_of(ada), path), words, status_code=400)


def test_the_page_gives_away_no_guests_token_and_no_collections_owner(client, pages):
    _, game, _, collection = pages
    assertNotContains(client.get("/report/", {"url": game}), cast.FRIEND.guest + '"')
    client.post("/report/", {"url": collection, "block": "owner"})
    for page in (client.get("/report/", {"url": collection}), client.get("/blocked/")):
        assertContains(page, "Unblock")
        assertNotContains(page, "ada")
    assertNotContains(client.get("/players/ada/"), "Blocked")


def test_a_reports_text_stays_text(client, staff):
    ada = cast.account("ada")
    report(client, "/players/ada/", text=MARKUP)
    for path in ("/desk/", f"/desk/player/{ada.user_id}/"):
        assertContains(staff.get(path), "&lt;b onclick=&quot;x&quot;&gt;{{ 7|add:1 }}")


@pytest.mark.parametrize(
    ("form", "cause"),
    [
        ({"text": "x" * 1001}, "is 1001 characters"),
        ({"reason": "other"}, "Say what is wrong"),
        ({"reason": "engine"}, "one of the reasons"),
        ({"text": "\0"}, "Null"),
    ],
)
def test_a_bad_report_is_refused_with_its_cause(client, form, cause):
    cast.account("ada")
    assertContains(report(client, "/players/ada/", **form), cause, status_code=400)
    assert not Case.objects.exists()


def test_the_limits_of_rate_and_number_keep_the_text(client, monkeypatch):
    cast.account("ada")
    client.get("/report/", {"url": "/players/ada/"})
    *sent, refused = (report(client, "/players/ada/", text="x\r\n" * 500) for _ in range(11))
    assert {response.status_code for response in sent} == {302}
    assertContains(refused, "x\r\nx", status_code=429)
    monkeypatch.setattr(cases, "MOST_WAITING_REPORTS", 10)
    assertContains(report(Client(), "/players/ada/"), "already have 10 reports", status_code=429)
    assert Report.objects.count() == 10


def test_the_owner_is_mailed_once_for_many_reports_and_no_visitors_words(client, settings, mailoutbox):
    settings.MAIL_IS_SET_UP, settings.OWNER_EMAIL = True, "owner@example.org"
    cast.account("ada")
    for _ in range(2):
        report(client, "/players/ada/", text="Secret")
    [mail] = mailoutbox
    assert ("/desk/" in mail.body, "Secret" in mail.body) == (True, False)


def test_reports_go_a_year_later_unless_they_still_wait_and_with_the_account(client, staff, pages):
    for path in pages:
        report(client, path)
    for case in list(Case.objects.waiting())[1:]:
        staff.post(case.get_absolute_url(), {"measure": "dismiss"})
    cases.delete_old_reports()
    assert Report.objects.count() == 4
    Report.objects.update(created_at=timezone.now() - timedelta(days=366))
    cases.delete_old_reports()
    assert (Report.objects.get().title, Case.objects.filter(about="game").exists()) == ("ada", False)
    User.objects.get(username="ada").delete()
    assert not Report.objects.exists()
