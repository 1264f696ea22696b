"""The real site, sending through a real SMTP server."""

import re
from urllib.parse import quote

import pytest

from tests.hosting.conftest import started
from tests.support.clients import Visitor
from tests.support.mail import PASSWORD, MailServer
from tests.support.servers import Server, manage

pytestmark = pytest.mark.slow

ADDRESS = "ada@example.org"


@pytest.fixture(params=["smtp+tls", "smtp+ssl"])
def mail(request, tmp_path):
    with started(lambda: MailServer(tmp_path, request.param)) as server:
        yield server


def twice(password):
    return {"password1": password, "password2": password}


def ask_for_a_reset(server):
    """Returns the page that it leads to, or nothing if the form comes back with an error."""
    Visitor(server.url).post("/accounts/signup/", username="ada", email=ADDRESS, **twice("two-for-one-shot"))
    return Visitor(server.url).post("/accounts/password/reset/", email=ADDRESS)


def test_a_password_is_reset(mail, tmp_path):
    assert manage(tmp_path, "sendtestemail", "you@mail.example", **mail.settings()).returncode == 0
    with Server(tmp_path, **mail.settings()) as server:
        assert ask_for_a_reset(server) == "done"
        assert [message["To"] for message in mail.inbox] == ["you@mail.example", ADDRESS, ADDRESS]
        link = re.search(rf"{server.url}(/accounts/password/reset/key/\S+)", mail.inbox[-1].get_content())[1]
        visitor = Visitor(server.url)
        form = visitor.post(link)
        visitor.post(f"/accounts/password/reset/key/{form}/", **twice("double-corner-9"))
        returning = Visitor(server.url)
        returning.post("/accounts/login/", login="ada", password="double-corner-9")
        assert "/players/ada/" in returning.get("/")


@pytest.mark.parametrize(
    ("password", "cause"),
    [
        ("wr@ng-hush", "SMTPAuthenticationError"),
        ("hush-é", "UnicodeEncodeError"),
        (PASSWORD, "SSLCertVerificationError"),
    ],
)
def test_a_failure_is_reported_without_the_password(mail, tmp_path, password, cause):
    settings = mail.settings(password) | {"CROWNHEAD_OWNER_EMAIL": "you@mail.example"}
    if password == PASSWORD:
        del settings["SSL_CERT_FILE"]
    trial = manage(tmp_path, "sendtestemail", "you@mail.example", **settings)
    with Server(tmp_path, **settings) as server:
        assert ask_for_a_reset(server) == ""
        Visitor(server.url).post("/contact/", name="Ada", email=ADDRESS, message="Is anybody there at all?")
    assert "could not be mailed" in server.log
    for report in (trial.stderr, server.log):
        assert cause in report
        assert not any(secret in report for secret in ("hush", password, quote(password, safe="")))
    assert (mail.inbox, PASSWORD in mail.passwords_heard) == ([], False)
