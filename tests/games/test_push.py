"""Web push, against a mock service on loopback, while the site's time is moved by hand."""

import pytest
from asgiref.sync import async_to_sync, sync_to_async
from django.test import Client
from py_vapid import Vapid

from accounts.identity.visitors import visitor_of
from accounts.models import Notification, PushSubscription
from accounts.notifications import push_services
from accounts.notifications.push import Push
from games.lobby import invitations, presence
from games.workers import database, notifier
from tests.support import cast, pseudo_language
from tests.support.cast import HOST
from tests.support.events import Event
from tests.support.push import PushService
from tests.support.time_travel import DAY, HOUR, MINUTE

pytestmark = pytest.mark.django_db


@pytest.fixture
def service(settings, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with PushService() as running:
        settings.PUSH_SERVICES = [running.origin]
        yield running


@pytest.fixture
def after(service, time, monkeypatch):
    """Lets seconds pass and the job run, and gives the titles of the pushes that arrive."""
    # On the test's own thread, which holds its transaction.
    monkeypatch.setattr(database, "run", lambda call, *args, **kwargs: sync_to_async(call)(*args, **kwargs))

    def wait(seconds):
        before = len(service.messages)
        time.pass_while_up(seconds)
        async_to_sync(notifier.send_due)(Push)
        return [message["title"] for message in service.messages[before:]]

    return wait


def subscribe(client, service, name="browser"):
    reply = client.post("/push/", service.subscription(name))
    assert reply.json()["endpoint"] == f"{service.origin}/{name}"
    return visitor_of(reply.wsgi_request)


@pytest.fixture
def ada(client, service):
    return subscribe(cast.sign_in(client, cast.account("ada")), service)


def test_a_guest_is_told_of_their_move_in_a_message_that_the_site_has_signed(after, client, service):
    game = cast.friend_game(HOST, subscribe(client, service), clock="3d")
    assert after(HOUR) == []
    cast.play_moves(game, "11-15")
    assert (after(3), after(DAY)) == (["Your move against a guest"], [])
    body = "They played 11-15. You have 2 days 23 hours left."
    assert service.messages == [
        {"title": "Your move against a guest", "body": body, "url": f"/games/{game}/"}
    ]
    authorization = service.requests[0][1]["Authorization"]
    assert Vapid.verify(authorization)
    assert authorization.endswith(f"k={client.get('/push/').json()['key']}")
    assert after(36 * HOUR + MINUTE) == ["Time is running out against a guest"]


def test_a_challenge_and_an_acceptance_come_within_seconds(after, ada):
    bob = cast.account("bob")
    cast.challenge(bob, ada)
    assert after(3) == ["A challenge from bob"]
    invitations.join(cast.challenge(ada, bob), bob)
    assert after(5) == ["Your game against bob has started"]


@pytest.mark.parametrize("comes", [False, True])
def test_a_round_is_pushed_to_a_player_who_has_not_come_to_the_board(after, service, comes):
    event = Event("ann ben")
    ann = event.entry("ann").owner
    PushSubscription.objects.create(**ann.as_owner, **service.subscription(), language="en")
    event.start()
    if comes:
        presence.connect(event.tournament.pairings.get().match_id, ann, "socket")
    assert after(3) == ([] if comes else ["Your round has started: you play ben"])


def test_a_move_in_a_live_game_is_pushed_only_to_a_player_who_has_left(
    after, ada, django_capture_on_commit_callbacks
):
    game = cast.friend_game(HOST, ada)
    presence.connect(game, ada, "socket")
    with django_capture_on_commit_callbacks(execute=True):
        cast.play_moves(game, "11-15 23-19")
    assert after(3) == []
    presence.disconnect("socket")
    with django_capture_on_commit_callbacks(execute=True):
        cast.play_moves(game, "8-11")
    assert after(5) == ["Your move against a guest"]


def test_a_guest_is_written_to_in_the_language_in_which_they_subscribed(after, client, service, pseudo):
    cast.friend_game(subscribe(pseudo_language.speaking(client), service), clock="3d")
    [title] = after(3)
    assert pseudo_language.untranslated(title, set()) == []


@pytest.mark.parametrize(
    ("status", "is_kept", "tries"),
    [(404, False, 1), (410, False, 1), (400, True, 1), (307, True, 1), (503, True, 2)],
)
def test_what_follows_each_answer_of_the_service(after, service, ada, status, is_kept, tries):
    service.status = status
    cast.challenge(HOST, ada)
    after(3), after(MINUTE)
    assert [path for path, _ in service.requests] == ["/browser"] * tries
    assert PushSubscription.objects.exists() == is_kept


@pytest.mark.parametrize(
    ("address", "is_known"),
    [
        ("https://fcm.googleapis.com/fcm/send/a:B-c_d", True),
        ("https://updates.push.services.mozilla.com/wpush/v2/gAAA", True),
        ("https://web.push.apple.com/QGf", True),
        ("https://wns2-par02p.notify.windows.com/w/?token=BQ%2b", True),
        ("http://fcm.googleapis.com/a", False),
        ("https://fcm.googleapis.com:8443/a", False),
        ("https://fcm.googleapis.com.example.org/a", False),
        ("https://fcm.googleapis.com@example.org/a", False),
        ("https://example.org\\.push.apple.com/a", False),
        ("https://example.org#.push.apple.com/a", False),
        ("https://example.org/.push.apple.com/a", False),
        ("https://notpush.apple.com/a", False),
        ("https://storage.googleapis.com/a", False),
        ("https://fcm.googleapis.com/a\n", False),
    ],
)
def test_only_the_browsers_own_services_are_known(address, is_known):
    assert push_services.is_known(address) == is_known


def test_an_unknown_address_is_neither_stored_nor_called(after, client, service, settings, ada):
    settings.PUSH_SERVICES = []
    reply = client.post("/push/", service.subscription("other"))
    assert (reply.status_code, "not one that the site knows" in reply.json()["error"]) == (400, True)
    cast.challenge(HOST, ada)
    assert (after(3), service.requests, PushSubscription.objects.count()) == ([], [], 0)


@pytest.mark.parametrize(
    "wrong", [{"p256dh": "A" * 87}, {"auth": "short"}, {"auth": "é" * 22}, {"p256dh": ""}]
)
def test_keys_that_could_not_encrypt_are_refused(client, service, wrong):
    assert client.post("/push/", service.subscription() | wrong).status_code == 400


def test_signing_in_keeps_it_and_signing_out_or_a_new_password_elsewhere_ends_it(client, service):
    def owners():
        return list(PushSubscription.objects.order_by("pk").values_list("endpoint", "user__username"))

    ada = cast.account("ada")
    subscribe(client, service, "first")
    client.post("/accounts/login/", {"login": "ada", "password": cast.PASSWORD})
    subscribe(cast.sign_in(Client(), ada), service, "second")
    assert [name for _, name in owners()] == ["ada", "ada"]
    new = dict.fromkeys(("password1", "password2"), "three-for-two-shot")
    client.post("/accounts/password/change/", {"oldpassword": cast.PASSWORD, **new})
    assert owners() == [(f"{service.origin}/first", "ada")]
    client.post("/accounts/logout/")
    assert owners() == []


def test_a_visitor_keeps_their_latest_ten_browsers_and_can_switch_one_off(client, service, ada, settings):
    settings.RATE_LIMITS = False
    for number in range(10):
        subscribe(other := cast.sign_in(Client(), ada), service, str(number))
    assert (client.get("/push/").json()["endpoint"], PushSubscription.objects.count()) == (None, 10)
    assert (other.delete("/push/").json()["endpoint"], PushSubscription.objects.count()) == (None, 9)


def test_nothing_is_queued_for_someone_who_has_not_asked():
    cast.challenge(HOST, cast.account("ada"))
    assert not Notification.objects.exists()
