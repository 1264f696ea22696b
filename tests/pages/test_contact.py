import pytest
from django.core.mail import EmailMessage
from pytest_django.asserts import assertContains, assertNotContains

from pages.models import Message

pytestmark = pytest.mark.django_db

FORM = {"name": "Player A", "email": "a@example.org", "message": "Is <b>this</b> legal?"}


@pytest.fixture
def _mail(settings):
    settings.MAIL_IS_SET_UP, settings.OWNER_EMAIL = True, "owner@example.org"


def test_without_mail_a_message_is_stored(client, mailoutbox):
    assertContains(client.post("/contact/", FORM, follow=True), "has arrived")
    assert (Message.objects.get().message, mailoutbox) == (FORM["message"], [])


@pytest.mark.usefixtures("_mail")
def test_what_users_write_stays_out_of_mail_headers(client, mailoutbox):
    client.post("/contact/", FORM | {"name": "A\r\nBcc: b@example.org"})
    [mail] = mailoutbox
    assert (mail.recipients(), mail.reply_to) == (["owner@example.org"], ["a@example.org"])
    assert "Bcc" not in str(mail.message().items())
    assert FORM["message"] in mail.body


@pytest.mark.usefixtures("_mail")
def test_a_failing_mail_server_loses_nothing(client, monkeypatch):
    def refuse(self):
        raise ConnectionRefusedError

    monkeypatch.setattr(EmailMessage, "send", refuse)
    assertContains(client.post("/contact/", FORM, follow=True), "has arrived")
    assert Message.objects.count() == 1


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"email": "a@example.org\nBcc: b@example.org"}, "valid email"),
        ({"name": ""}, "required"),
        ({"message": FORM["message"] + "x" * 5000}, "at most 5000"),
        ({"website": "http://spam.example"}, "hidden field"),
    ],
)
def test_a_refused_form_names_the_cause_and_keeps_the_text(client, change, cause):
    response = client.post("/contact/", FORM | change)
    assertContains(response, cause, status_code=400)
    assertContains(response, "Is &lt;b&gt;this&lt;/b&gt; legal?", status_code=400)
    assert not Message.objects.exists()


def test_a_line_break_counts_as_one_character(client):
    assert client.post("/contact/", FORM | {"message": "x\r\n" * 2500}).status_code == 302


def test_the_rate_limit_keeps_the_text(client):
    client.get("/contact/")
    *_, last = (client.post("/contact/", FORM) for _ in range(6))
    assertContains(last, "legal?", status_code=429)
    assert Message.objects.count() == 5


def test_staff_find_a_message_in_the_admin_and_delete_it_there(admin_client):
    message = Message.objects.create(**FORM)
    for path in (f"/admin/pages/message/{message.pk}/change/", f"/desk/message/{message.pk}/"):
        assertContains(admin_client.get(path), "legal?")
        assertNotContains(admin_client.get(path), "<b>this")
    admin_client.post(f"/admin/pages/message/{message.pk}/delete/", {"post": "yes"})
    assert not Message.objects.exists()
