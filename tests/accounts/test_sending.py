import smtplib
import threading

import pytest
from django.core.mail import EmailMessage
from pytest_django.asserts import assertContains, assertNotContains

from accounts import sending
from accounts.notifications.mail import UNSUBSCRIBE
from tests.accounts.test_signing_in import change_email, sign_up
from tests.support.markup import Page

ADDRESS = "a@example.org"


def at_recipient(code, words):
    return smtplib.SMTPRecipientsRefused({ADDRESS: (code, words.encode())})


@pytest.mark.parametrize(
    ("error", "for_good"),
    [
        (at_recipient(550, "5.1.1 No such mailbox"), True),
        (at_recipient(550, "<sender@relay.example>: unknown"), True),
        (at_recipient(553, "5.1.3 Bad address"), True),
        (at_recipient(554, "No such user"), True),
        (at_recipient(556, "5.1.10 The domain takes no mail"), True),
        (smtplib.SMTPDataError(554, b"5.6.0 Refused"), True),
        (at_recipient(550, "5.7.1 Not allowed"), False),
        (at_recipient(553, "5.7.1 Not owned by this user"), False),
        (at_recipient(553, "5.1.8 No such domain"), False),
        (at_recipient(550, "Sender verify failed"), False),
        (at_recipient(554, "5.7.1 Relay access denied"), False),
        (at_recipient(552, "5.2.2 Mailbox full"), False),
        (at_recipient(450, "4.2.0 Greylisted"), False),
        (smtplib.SMTPSenderRefused(550, b"No", ADDRESS), False),
        (smtplib.SMTPConnectError(554, b"No service"), False),
        (TimeoutError(), False),
    ],
)
def test_only_a_refusal_of_the_recipient_or_the_mail_is_for_good(error, for_good):
    assert sending.is_refused_for_good(error) == for_good


def test_the_log_has_the_codes_and_no_address():
    assert sending.describe(at_recipient(553, f"5.7.1 <{ADDRESS}>: no")) == "SMTPRecipientsRefused 553 5.7.1"
    assert sending.describe(smtplib.SMTPDataError(451, b"hush")) == "SMTPDataError 451"
    assert sending.describe(ValueError("hush")) == "ValueError"


def test_the_mail_server_is_given_the_ten_minutes_of_rfc_5321(settings):
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    assert EmailMessage().get_connection().timeout == 600


@pytest.fixture
def slow_server(settings, monkeypatch):
    """It answers when the event is set, and refuses a mail whose subject is "refused"."""
    answer, sent = threading.Event(), []

    def send(message):
        answer.wait(60)
        if message.subject == "refused":
            raise smtplib.SMTPDataError(451, b"")
        sent.append(message.to)

    def finish():
        answer.set()
        for thread in threading.enumerate():
            if thread.name == "mail":
                thread.join()
        return sent

    settings.MAIL_IS_SET_UP = True
    monkeypatch.setattr(EmailMessage, "send", send)
    monkeypatch.setattr(sending, "SECONDS_IN_A_REQUEST", 0)
    yield finish
    finish()


@pytest.mark.django_db
def test_a_slow_mail_server_keeps_no_sign_up_waiting_and_gets_the_mail_once(client, slow_server):
    assertContains(sign_up(client, email=ADDRESS), "mail server is slow")
    assert slow_server() == [[ADDRESS]]


def test_only_so_many_sends_wait_and_a_late_failure_is_logged(slow_server, caplog):
    for _ in range(sending.MOST_UNDER_WAY):
        assert not sending.send_in_request(EmailMessage("refused"))
    with pytest.raises(sending.MailServerBusyError):
        sending.send_in_request(EmailMessage())
    slow_server()
    assert caplog.text.count("SMTPDataError 451") == sending.MOST_UNDER_WAY


@pytest.mark.django_db
def test_a_link_that_was_not_sent_is_reported_and_can_be_asked_for_at_once(
    client, settings, monkeypatch, mailoutbox
):
    def refuse(message):
        raise ConnectionRefusedError

    def resend():
        return client.post("/accounts/email/", {"email": ADDRESS, "action_send": ""}, follow=True)

    settings.MAIL_IS_SET_UP = True
    with monkeypatch.context() as patch:
        patch.setattr(EmailMessage, "send", refuse)
        assertContains(sign_up(client, email="b@example.org"), "could not send the link")
        assertContains(client.get(change_email(client, ADDRESS).url), "could not send the link")
        for _ in range(2):
            assertContains(page := resend(), "could not send the link")
            assertNotContains(page, "sent a moment ago")
    assertContains(resend(), f"sent to {ADDRESS}")
    assertContains(resend(), "sent a moment ago")
    assert [mail.to for mail in mailoutbox] == [[ADDRESS]]


def test_the_unsubscribe_page_waits_for_a_tap(client, db):
    page = client.get(f"/unsubscribe/{UNSUBSCRIBE.sign('1')}/")
    assertContains(page, "Stop all email about games")
    assert Page(page).values("src") == Page(client.get("/accounts/login/")).values("src")
