"""The outbox and its job, against a real SMTP server, while the site's time is moved by hand."""

import re
from functools import partial

import pytest
from allauth.account.models import EmailAddress
from asgiref.sync import async_to_sync, sync_to_async
from django.db import IntegrityError, connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from pytest_django.asserts import assertContains

from accounts.identity import emails
from accounts.models import Notification, User
from accounts.notifications import outbox
from accounts.notifications.mail import Mail
from accounts.signals import guest_signed_in
from games import commands
from games.commands import Command
from games.lobby import invitations
from games.news import items
from games.play import store
from games.play.policy import Action
from games.upkeep import heartbeat
from games.workers import database, notifier
from tests.support import cast, mail
from tests.support.cast import FRIEND, HOST
from tests.support.services import free_port
from tests.support.time_travel import DAY, HOUR, MINUTE

pytestmark = pytest.mark.django_db

ORIGIN = "https://club.example"


@pytest.fixture(scope="module")
def smtp(tmp_path_factory):
    with mail.MailServer(tmp_path_factory.mktemp("mail")) as server:
        yield server


@pytest.fixture(autouse=True)
def after(smtp, time, settings, monkeypatch):
    """Lets seconds pass and the jobs run, and gives the subjects of the mails that arrive."""
    smtp.inbox.clear()
    monkeypatch.setenv("SSL_CERT_FILE", str(smtp.certificate))
    settings.MAIL_IS_SET_UP, settings.SITE_URL = True, ORIGIN
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT, settings.EMAIL_USE_TLS = "127.0.0.1", smtp.port, True
    settings.EMAIL_HOST_USER, settings.EMAIL_HOST_PASSWORD = mail.USER, mail.PASSWORD
    # On the test's own thread, which holds its transaction.
    monkeypatch.setattr(
        database, "run", lambda service, *args, **kwargs: sync_to_async(service)(*args, **kwargs)
    )

    def wait(seconds):
        before = len(smtp.inbox)
        time.pass_with_deadlines(seconds)
        async_to_sync(notifier.send_due)(Mail)
        return [message["Subject"].removeprefix("[Crownhead] ") for message in smtp.inbox[before:]]

    return wait


def with_address(name, *, confirmed=True):
    visitor = cast.account(name)
    emails.replace_address(User.objects.get(username=name), f"{name}@example.org")
    EmailAddress.objects.filter(user_id=visitor.user_id).update(verified=confirmed)
    return visitor


@pytest.fixture
def ada():
    return with_address("ada")


def her_turn(ada, clock="3d"):
    return cast.play_moves(cast.friend_game(ada, clock=clock), "11-15 23-19").id


def test_a_challenge_a_turn_a_deadline_and_a_result_are_each_mailed_once(after, smtp, ada):
    bob = cast.account("bob")
    match_id = cast.challenge(bob, ada, clock="3d")
    assert after(MINUTE - 1) == []
    assert after(1) == ["A challenge from bob"]
    invitations.join(match_id, ada)
    assert after(HOUR) == []
    cast.play_moves(match_id, "11-15 23-19 8-11")
    assert after(MINUTE) == ["Your move against bob"]
    body = smtp.inbox[-1].get_content()
    assert "They played 8-11. You have 2 days 23 hours left." in body
    assert f"{ORIGIN}/games/{match_id}/" in body
    assert after(60 * HOUR - MINUTE - 1) == []
    assert after(MINUTE + 1) == ["Time is running out against bob"]
    assert "11 hours 59 minutes left" in smtp.inbox[-1].get_content()
    assert after(12 * HOUR - MINUTE) == []
    assert after(MINUTE) == ["You lost against bob"]
    assert (after(30 * DAY), Notification.objects.count()) == ([], 0)
    assert {message["To"] for message in smtp.inbox} == {"ada@example.org"}


@pytest.mark.parametrize("page", ["/games/{}/", "/my-games/"])
@pytest.mark.parametrize("news", [her_turn, lambda ada: cast.challenge(HOST, ada)], ids=["turn", "challenge"])
def test_nothing_is_mailed_once_it_has_been_seen(after, ada, client, page, news):
    cast.sign_in(client, ada).get(page.format(news(ada)))
    assert after(HOUR) == []


def test_a_move_or_a_conditional_reply_leaves_nothing_to_mail(after, ada):
    match_id = cast.play_moves(cast.friend_game(ada, clock="3d"), "11-15").id
    commands.execute(match_id, ada, Command(Action.CONDITIONAL, "add", "22-18 15x22", 1))
    assert after(DAY) == []
    cast.play_moves(match_id, "22-18")
    assert after(3 * DAY - 1) == []


def test_a_mail_tells_the_two_internationals_apart_and_writes_a_move_as_its_players_do(after, smtp, ada):
    cast.challenge(HOST, ada, clock="3d", ruleset="international")
    cast.play_moves(cast.friend_game(ada, clock="3d", ruleset="russian"), "c3-d4 f6-e5 d4:f6 g7:e5")
    after(MINUTE)
    body = smtp.inbox[-1].get_content()
    assert "International (flying kings, 8×8) · 3 days a move" in body
    assert "They played g7:e5." in body


def test_a_withdrawn_challenge_and_a_live_game_are_not_mailed(after, ada):
    commands.execute(cast.challenge(HOST, ada), HOST, Command(Action.ABORT))
    commands.execute(her_turn(ada, "5+3"), FRIEND, Command(Action.RESIGN))
    assert after(HOUR) == []


def test_several_share_one_mail_and_the_next_waits_ten_minutes(after, smtp, ada):
    first = her_turn(ada)
    after(30)
    others = her_turn(ada), cast.challenge(cast.account("bob"), ada)
    assert after(30) == ["A challenge from bob, and 2 more"]
    assert re.findall(r"/games/(\w+)/", smtp.inbox[0].get_content()) == [others[1], first, others[0]]
    commands.execute(first, FRIEND, Command(Action.RESIGN))
    assert after(10 * MINUTE - 1) == []
    assert after(1) == ["You won against a guest"]


def test_a_reminder_follows_a_deadline_that_an_outage_has_moved(after, time, ada):
    heartbeat.beat()
    her_turn(ada, "1d")
    after(HOUR)
    time.pass_while_down(20 * HOUR)
    heartbeat.beat()
    assert after(0) == after(11 * HOUR) == []
    assert after(2 * MINUTE) == ["Time is running out against a guest"]


def test_a_guest_who_signs_in_is_reminded(after, ada):
    cast.friend_game(HOST, clock="1d")
    guest_signed_in.send(User, guest=HOST, account=ada)
    assert after(13 * HOUR) == ["Time is running out against a guest"]


def test_an_unconfirmed_address_gets_nothing(after):
    her_turn(with_address("eve", confirmed=False))
    assert after(HOUR) == []


def test_each_kind_can_be_switched_off(after, ada, client):
    cast.sign_in(client, ada).post("/accounts/mail/", {"news": ["deadline"]})
    her_turn(ada, "1d")
    cast.challenge(HOST, ada)
    assert after(HOUR) == []
    assert after(12 * HOUR) == ["Time is running out against a guest"]
    assert after(DAY) == after(HOUR) == []


def test_one_click_unsubscribes_with_no_cookie(after, smtp, ada):
    her_turn(ada)
    after(MINUTE)
    [message] = smtp.inbox
    link = message["List-Unsubscribe"].strip().strip("<>")
    assert link in message.get_content()
    assert message["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    program, path = Client(enforce_csrf_checks=True), link.removeprefix(ORIGIN)
    assert program.post(path.replace(f"/{ada.user_id}.", f"/{ada.user_id + 1}.")).status_code == 404
    program.get(path)
    assert User.objects.get().mail_deadline
    assertContains(program.post(path, {"List-Unsubscribe": "One-Click"}), "You are unsubscribed")
    assert after(2 * DAY + 13 * HOUR) == after(DAY) == after(HOUR) == []


def test_a_long_link_stays_readable_in_the_header(after, smtp, ada, settings):
    settings.SITE_URL = "https://checkers.a-club-with-a-long-name.example"
    her_turn(ada)
    after(MINUTE)
    assert re.fullmatch(r"\s*<https://\S+/>", dict(smtp.inbox[0].raw_items())["List-Unsubscribe"])


def test_a_dead_mail_server_is_tried_again_ever_less_often(after, smtp, ada, settings, caplog):
    settings.EMAIL_PORT = free_port()
    her_turn(ada, "14d")
    tries = [minute for minute in range(1, 17) if caplog.clear() or after(MINUTE) or caplog.records]
    assert tries == [1, 2, 4, 8, 16]
    assert "example.org" not in caplog.text
    settings.EMAIL_PORT = smtp.port
    assert after(16 * MINUTE) == ["Your move against a guest"]


def test_a_mailbox_that_does_not_exist_is_given_up_and_holds_up_no_other(after, ada):
    her_turn(with_address(mail.UNKNOWN_USER))
    her_turn(ada)
    assert after(MINUTE) == ["Your move against a guest"]
    assert not Notification.objects.filter(kind="turn").exists()


@pytest.mark.parametrize("end", [partial(outbox.settle, was_sent=True), outbox.retry_later])
def test_the_lease_is_locked_before_its_rows_so_that_two_servers_cannot_deadlock(time, ada, end):
    her_turn(ada)
    time.pass_while_up(MINUTE)
    batch = outbox.take(Mail(ada))
    with CaptureQueriesContext(connection) as queries:
        end(batch)
    writes = [query["sql"] for query in queries if query["sql"].startswith(("UPDATE", "DELETE"))]
    assert writes[0].startswith('UPDATE "accounts_lease"')


def test_a_mail_that_one_server_took_goes_from_another_only_if_the_first_has_died(after, time, ada):
    her_turn(ada)
    time.pass_while_up(MINUTE)
    assert items.take(Mail, ada)
    assert items.take(Mail, ada) is None
    assert after(20 * MINUTE - 1) == []
    assert after(1) == ["Your move against a guest"]


def test_a_move_and_its_notification_are_stored_together_or_not_at_all(ada, monkeypatch):
    match_id = cast.friend_game(HOST, ada, clock="3d")

    def fail(*args, **kwargs):
        raise IntegrityError

    monkeypatch.setattr(outbox, "add", fail)
    with pytest.raises(IntegrityError):
        cast.play_moves(match_id, "11-15")
    assert store.load(match_id).ply == 0


def test_without_mail_nothing_is_queued_and_the_settings_say_so(ada, client, settings):
    settings.MAIL_IS_SET_UP = False
    her_turn(ada)
    assert not Notification.objects.exists()
    assertContains(cast.sign_in(client, ada).get("/accounts/"), "This site sends no email")
