import copy
import re
from functools import partial
from unittest.mock import Mock

import pytest
from django.contrib.sessions.models import Session
from django.core.cache import caches
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import OperationalError
from django.test import Client
from pytest_django.asserts import assertContains

from accounts.models import User
from games.engine import Side
from games.lobby import invitations
from games.models import Match
from games.study.models import Collection
from games.tournaments.models import Tournament
from pages.models import Message
from site_config.resubmission import ResubmissionMiddleware
from tests.support import cast
from tests.support.events import Event
from tests.support.markup import embedded, hidden_fields
from tests.support.threads import at_once

pytestmark = pytest.mark.django_db

CONTACT = {"name": "Player A", "email": "a@example.org", "message": "Is this legal?"}
SIGN_UP = {"username": "player_a", "password1": cast.PASSWORD, "password2": cast.PASSWORD}

with_and_without_a_restart = pytest.mark.parametrize("restart", [False, True])


@pytest.fixture
def browser():
    return Client(enforce_csrf_checks=True)


def twin_of(browser):
    """The same browser, but for the cookies that it is sent from now on."""
    twin = Client(enforce_csrf_checks=True)
    twin.cookies = copy.deepcopy(browser.cookies)
    return twin


def press_twice(browser, page, action=None, *, first_reply_arrives=False, restart=False, **typed):
    form = hidden_fields(browser.get(page)) | typed
    first = (browser if first_reply_arrives else twin_of(browser)).post(action or page, form)
    if restart:
        caches["replies"].clear()
    second = browser.post(action or page, form | {"csrfmiddlewaretoken": browser.cookies["csrftoken"].value})
    assert (first.status_code, second.status_code, second.url) == (302, 302, first.url)
    return browser.get(second.url)


@with_and_without_a_restart
def test_start_game_makes_one_game_and_seats_its_player(browser, restart):
    page = press_twice(browser, "/", "/games/new/", restart=restart)
    assert (Match.objects.count(), embedded(page, "state")["you"]) == (1, ["red"])


def test_the_same_choices_on_a_fresh_page_make_another_game(browser):
    for _ in range(2):
        press_twice(browser, "/", "/games/new/")
    assert Match.objects.count() == 2


def test_join_game_seats_a_new_guest(browser):
    code = invitations.invite(cast.HOST, cast.options(), Side.RED).invitation.code
    assert embedded(press_twice(browser, f"/join/{code}/", "/join/"), "state")["you"] == ["black"]


def test_a_guest_whose_join_was_never_answered_finds_the_seat_by_the_link(browser):
    code = invitations.invite(cast.HOST, cast.options(), Side.RED).invitation.code
    form = hidden_fields(browser.get(f"/join/{code}/"))
    twin_of(browser).post("/join/", form)
    assert embedded(browser.get(f"/join/{code}/", follow=True), "state")["you"] == ["black"]
    assertContains(Client().get(f"/join/{code}/"), "already been used", status_code=404)


@pytest.mark.parametrize("how", [{}, {"first_reply_arrives": True}, {"restart": True}])
def test_sign_up_signs_in_and_keeps_the_games(browser, how):
    game = press_twice(browser, "/", "/games/new/").request["PATH_INFO"]
    page = press_twice(browser, "/accounts/signup/", **how, **SIGN_UP)
    assert page.context["user"].username == User.objects.get().username
    assert embedded(browser.get(game), "state")["you"] == ["red"]


def test_a_sign_up_form_does_not_sign_in_once_the_password_has_changed(browser):
    form = hidden_fields(browser.get("/accounts/signup/")) | SIGN_UP
    twin_of(browser).post("/accounts/signup/", form)
    caches["replies"].clear()
    User.objects.update(password="!")
    assertContains(browser.post("/accounts/signup/", form), "That name is taken")


@with_and_without_a_restart
def test_signing_in_changing_the_password_and_deleting_the_account(browser, restart):
    cast.account("player_a")
    press_twice(browser, "/accounts/login/", login="player_a", password=cast.PASSWORD)
    new = {"oldpassword": cast.PASSWORD, "password1": "double-corner-9", "password2": "double-corner-9"}
    assert press_twice(browser, "/accounts/password/change/", **new).context["user"].is_authenticated
    page = press_twice(browser, "/accounts/delete/", restart=restart, password="double-corner-9")
    assertContains(page, "has been deleted")


def test_a_reset_link_is_mailed_once_and_used_once(browser, settings, mailoutbox):
    settings.MAIL_IS_SET_UP = True
    User.objects.create_user("player_a", "a@example.org", cast.PASSWORD)
    press_twice(browser, "/accounts/password/reset/", email="a@example.org")
    [mail] = mailoutbox
    form_url = browser.get(re.search(r"http://testserver(/accounts/\S+)", mail.body)[1]).url
    press_twice(browser, form_url, password1="double-corner-9", password2="double-corner-9")
    assert User.objects.get().check_password("double-corner-9")


def test_the_admins_forms_are_covered_too(browser):
    User.objects.create_superuser("keeper", password=cast.PASSWORD)
    page = press_twice(browser, "/admin/login/?next=/admin/", username="keeper", password=cast.PASSWORD)
    assertContains(page, "Site administration")


@with_and_without_a_restart
def test_a_contact_message_is_stored_once(browser, restart):
    assertContains(press_twice(browser, "/contact/", restart=restart, **CONTACT), "has arrived")
    assert Message.objects.count() == 1


def test_a_tournament_is_made_once_across_a_restart(browser):
    cast.sign_in(browser, cast.account("olga"))
    press_twice(browser, "/tournaments/new/", restart=True, name="Club night", clock="5+3")
    assert Tournament.objects.count() == 1


def test_a_deletion_is_not_answered_by_a_404_after_a_restart(browser):
    cast.sign_in(browser, cast.account("olga"))
    press_twice(browser, "/import/", text="1. 11-15 *")
    press_twice(browser, "/tournaments/new/", name="Club night", clock="5+3")
    collection, tournament = (model.objects.get().get_absolute_url() for model in (Collection, Tournament))
    assertContains(press_twice(browser, f"{collection}delete/", restart=True), "has been deleted")
    page = press_twice(browser, f"{tournament}manage/", f"{tournament}cancel/", restart=True)
    assertContains(page, "has been cancelled")


def test_a_link_back_to_a_place_is_not_used_up_by_a_lost_reply(browser):
    event = Event("gil")
    event.manage("gil", "link")
    press_twice(browser, f"{event.url}recover/{event.entry('gil').recovery_key}/", restart=True)
    assert event.entry("gil").guest == browser.session["guest_token"]


def test_a_database_that_fails_as_the_session_is_saved_asks_for_the_form_again(browser, monkeypatch):
    press_twice(browser, "/", "/games/new/")
    form = hidden_fields(browser.get("/"))
    with monkeypatch.context() as patch:
        patch.setattr(Session, "save", Mock(side_effect=OperationalError))
        assertContains(browser.post("/games/new/", form), "send it again", status_code=503)
    assert (browser.post("/games/new/", form).status_code, Match.objects.count()) == (302, 2)


def test_a_copy_that_another_server_runs_at_the_same_time_is_undone(browser, monkeypatch):
    monkeypatch.setattr(ResubmissionMiddleware, "process_view", lambda *args: None)
    press_twice(browser, "/", "/games/new/", restart=True)
    assert Match.objects.count() == 1


def test_a_form_with_other_values_is_no_repeat(browser):
    form = hidden_fields(browser.get("/import/"))
    for moves in (b"1. 11-15 *", b"1. 11-15 *", b"1. 9-13 *"):
        browser.post("/import/", form | {"file": SimpleUploadedFile("games.pdn", moves)})
    assert sorted(upload.games.get().moves for upload in Collection.objects.all()) == ["11-15", "9-13"]


def test_a_refused_form_is_judged_afresh(browser):
    form = hidden_fields(browser.get("/accounts/login/")) | {"login": "player_a", "password": cast.PASSWORD}
    assert browser.post("/accounts/login/", form).status_code == 200
    cast.account("player_a")
    assert browser.post("/accounts/login/", form).status_code == 302


def test_another_browser_is_never_given_the_reply(browser):
    form = hidden_fields(browser.get("/accounts/signup/")) | SIGN_UP
    browser.post("/accounts/signup/", form)
    other = Client(enforce_csrf_checks=True)
    other.get("/contact/")
    assert other.post("/accounts/signup/", form).status_code == 403
    assert "sessionid" not in other.cookies


@pytest.mark.django_db(transaction=True)
def test_presses_that_arrive_together_wait_for_the_first(browser):
    form = hidden_fields(browser.get("/"))
    replies = at_once(*(partial(twin_of(browser).post, "/games/new/", form) for _ in range(5)))
    assert {reply.url for reply in replies} == {Match.objects.get().get_absolute_url()}
