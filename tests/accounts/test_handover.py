"""A guest's belongings reach their account, wherever the sign-in is interrupted."""

from contextlib import contextmanager, suppress
from datetime import timedelta
from itertools import count

import pytest
from django.core.cache import caches
from django.db import OperationalError, connection, transaction
from django.utils import timezone
from pytest_django.asserts import assertContains, assertNotContains

from accounts.identity import handovers
from accounts.identity.visitors import Visitor
from accounts.models import Handover, Result, User
from games.models import Match, Seat
from games.my_games import ownership
from games.study.models import Collection
from games.tournaments.models import Entry
from games.tournaments.services import ownership as places
from tests.site_config.test_resubmission import SIGN_UP, twin_of
from tests.support import cast
from tests.support.events import Event, client_of
from tests.support.markup import hidden_fields

pytestmark = pytest.mark.django_db

GUEST = Visitor(guest="gil")
SIGN_IN = {"login": "player_a", "password": cast.PASSWORD}
# Seats, collections and places in tournaments.
EVERYTHING, NOTHING = (3, 1, 1), (0, 0, 0)


class Killed(BaseException):
    """No handler catches it."""


@pytest.fixture
def guest():
    cast.ai_game(GUEST)
    for _ in range(2):
        cast.play_then_resign(cast.ai_game(GUEST), GUEST, turns=2)
    Event("gil")
    browser = client_of(GUEST)
    browser.post("/import/", {"text": "1. 11-15 *"})
    browser.raise_request_exception = False
    return browser


def owned_by(visitor):
    return tuple(model.objects.owned_by(visitor).count() for model in (Seat, Collection, Entry))


def account():
    return Visitor(User.objects.get(username="player_a").pk)


@contextmanager
def failing_from_write(first, error):
    """Gives the list of the writes that were refused."""
    writes, refused = count(), []

    def execute(run, sql, *rest):
        if sql.startswith(("INSERT", "UPDATE", "DELETE")) and next(writes) >= first:
            refused.append(sql)
            raise error
        return run(sql, *rest)

    with connection.execute_wrapper(execute), suppress(Killed):
        yield refused


def run_the_job():
    Handover.objects.update(due_at=timezone.now() - timedelta(seconds=1))
    for _ in range(10):
        handovers.resume()
    assert not Handover.objects.exists()


@pytest.mark.parametrize("error", [Killed, OperationalError("disk is full")], ids=["kill", "full disk"])
@pytest.mark.parametrize("path", ["/accounts/signup/", "/accounts/login/"])
def test_it_finishes_or_never_begins_wherever_it_is_interrupted(guest, path, error):
    if path == "/accounts/login/":
        cast.account("player_a")
    form = hidden_fields(guest.get(path)) | SIGN_UP | SIGN_IN
    outcomes = set()
    for write in count():
        with transaction.atomic():
            caches["replies"].clear()
            browser, reply = twin_of(guest), None
            browser.raise_request_exception = False
            with failing_from_write(write, error) as refused:
                reply = browser.post(path, form)
            transaction.set_rollback(False)  # Outside a test, a failed statement spoils no later one.
            run_the_job()
            if has_begun := owned_by(GUEST) != EVERYTHING:
                assert (owned_by(GUEST), owned_by(account()), Result.objects.count()) == (
                    NOTHING,
                    EVERYTHING,
                    2,
                )
                assert reply is None or b"not done" not in reply.content
            else:
                assert User.objects.filter(username="player_a").exists() == (path == "/accounts/login/")
                assertContains(browser.get("/my-games/"), "SartabaAI")
            outcomes.add(has_begun)
            transaction.set_rollback(True)
        if not refused:
            break
    assert outcomes == {False, True}


def test_a_disk_that_fills_half_way_still_signs_in_and_says_what_is_left(guest, monkeypatch):
    def fail(*args):
        raise OperationalError

    with monkeypatch.context() as patch:
        patch.setattr(places, "adopt", fail)
        page = guest.post("/accounts/signup/", SIGN_UP, follow=True)
    assertContains(page, "still being moved to your account")
    assert page.context["user"].username == "player_a"


def test_the_next_sign_in_finishes_it_without_waiting_for_the_job(guest, client):
    Handover.objects.create(guest="gil", user_id=cast.account("player_a").user_id, due_at=timezone.now())
    assertNotContains(client.post("/accounts/login/", SIGN_IN, follow=True), "still being moved")
    assert owned_by(account()) == EVERYTHING


def test_an_old_game_does_not_look_newly_played_afterwards(guest):
    before = dict(Match.objects.values_list("id", "updated_at"))
    guest.post("/accounts/signup/", SIGN_UP)
    assert owned_by(GUEST) == NOTHING
    assert dict(Match.objects.values_list("id", "updated_at")) == before


def test_signing_in_to_the_admin_hands_over_too(guest):
    User.objects.create_superuser("player_a", password=cast.PASSWORD)
    guest.post("/admin/login/", {"username": "player_a", "password": cast.PASSWORD})
    assert owned_by(account()) == EVERYTHING


def test_a_request_moves_only_so_much_and_games_in_play_first(guest, monkeypatch):
    monkeypatch.setattr(ownership, "ADOPTED_IN_A_STEP", 1)
    monkeypatch.setattr(handovers, "STEPS_IN_A_REQUEST", 1)
    newest = cast.ai_game(GUEST)
    assertContains(guest.post("/accounts/signup/", SIGN_UP, follow=True), "still being moved")
    assert newest in ownership.unfinished_ids(account())
    assert owned_by(GUEST) == (2, 0, 0)
    run_the_job()
    assert owned_by(GUEST) == NOTHING


def test_a_place_that_was_taken_over_meanwhile_is_not_given_up(guest, monkeypatch):
    ada, held = cast.account("ada"), list(Entry.objects.owned_by(GUEST))
    places.adopt(GUEST, ada)
    owned = Entry.objects.owned_by
    monkeypatch.setattr(
        Entry.objects, "owned_by", lambda visitor: held if visitor == GUEST else owned(visitor)
    )
    places.adopt(GUEST, ada)
    assert Entry.objects.get().owner == ada
