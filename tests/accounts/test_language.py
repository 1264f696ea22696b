"""Pages, refusals and mail in the pseudo-language."""

import html
import re

import pytest
from allauth.account.models import EmailAddress, EmailConfirmationHMAC
from django.test import Client
from django.utils import translation
from django.utils.html import strip_tags

from accounts.models import News, Unrated, User
from accounts.notifications import outbox
from accounts.notifications.mail import UNSUBSCRIBE, Mail
from accounts.notifications.transport import Transport
from accounts.ratings import fair_play
from games import commands
from games.commands import Command
from games.engine import Ruleset, Side
from games.engine.messages import SideName
from games.news import items
from games.play.policy import Action
from tests.support import cast
from tests.support.pseudo_language import CODE, speaking, untranslated

pytestmark = pytest.mark.django_db

NAMES = ["Crownhead", "ada@example.org", "ada", "bob"]


@pytest.fixture(autouse=True)
def _mail(settings):
    settings.MAIL_IS_SET_UP, settings.SITE_URL = True, "https://club.example"


@pytest.fixture
def ada(pseudo):
    visitor = cast.account("ada")
    User.objects.update(email="ada@example.org", language=CODE)
    EmailAddress.objects.create(user_id=visitor.user_id, email="ada@example.org", verified=True)
    return visitor


def english_in(mail):
    return untranslated(re.sub(r"https?://[^\s⟧]+", "", f"{mail.subject} {mail.body}"), NAMES)


def test_news_is_worded_in_the_language_that_the_receiver_has_when_it_is_sent(ada):
    User.objects.update(language="en")
    bob = cast.account("bob")
    cast.challenge(bob, ada, clock="3d")
    games = [cast.play_moves(cast.friend_game(ada, clock="3d"), "11-15 23-19 8-11").id for _ in range(3)]
    commands.execute(games[0], cast.FRIEND, Command(Action.RESIGN))
    for game in games[1:]:
        commands.execute(game, cast.FRIEND, Command(Action.DRAW, "offer"))
    cast.play_moves(games[2], "22-17")
    User.objects.filter(username="ada").update(language=CODE)
    _, mail = items.take(Mail, ada)
    assert (english_in(mail), mail.body.count("/games/"), translation.get_language()) == ([], 4, "en")


def test_another_transport_is_one_class_and_writes_in_the_receivers_colours(ada, monkeypatch, settings):
    class Pigeon(Transport):
        name, may_reach = "pigeon", staticmethod(list)

        def wanted_kinds(self):
            return [News.CHALLENGE]

        def compose(self, items):
            return str(items[0].headline), str(SideName(Ruleset.AMERICAN, Side.BLACK))

        async def send(self, message):
            return True

    settings.MAIL_IS_SET_UP = False
    monkeypatch.setattr(outbox, "TRANSPORTS", [*outbox.TRANSPORTS, Pigeon])
    User.objects.update(prefers_white=True)
    cast.challenge(cast.account("bob"), ada, clock="3d")
    assert items.take(Pigeon, ada)[1] == ("⟦A challenge from bob⟧", "⟦White⟧")


def test_a_reset_link_is_in_the_accounts_language_whoever_asks(ada, client, mailoutbox):
    client.post("/accounts/password/reset/", {"email": "ada@example.org"})
    [mail] = mailoutbox
    assert english_in(mail) == []


def test_the_first_mail_is_in_the_language_of_the_form(client, pseudo, mailoutbox):
    address = {"email": "ada@example.org"}
    speaking(Client()).post("/accounts/password/reset/", address)
    form = {"username": "ada", "password1": cast.PASSWORD, "password2": cast.PASSWORD}
    speaking(client).post("/accounts/signup/", form | address)
    assert [english_in(mail) for mail in mailoutbox] == [[], []]


@pytest.mark.parametrize(
    ("path", "form"),
    [
        ("/accounts/signup/", {"username": "?", "password1": "123", "password2": "4", "email": "x"}),
        ("/accounts/signup/", {"username": "admin"}),
        ("/accounts/signup/", {"username": "ada"}),
        ("/accounts/login/", {"login": "ada", "password": "wrong"}),
    ],
)
def test_a_form_refuses_in_the_readers_language(ada, client, pseudo, path, form):
    for _ in range(6):  # The last is locked out.
        errors = re.findall(r'role="alert">([^<]+)', speaking(client).post(path, form).text)
        assert errors
        assert untranslated(" ".join(errors)) == []


def test_the_pages_that_no_link_leads_to(ada, client, pseudo):
    def english_on(response):
        main = re.search("<main.*</main>", response.text, re.S)[0]
        return untranslated(html.unescape(strip_tags(main)), NAMES)

    EmailAddress.objects.update(verified=False)
    key = EmailConfirmationHMAC(EmailAddress.objects.get()).key
    unsubscribe = f"/unsubscribe/{UNSUBSCRIBE.sign(str(ada.user_id))}/"
    pages = ["inactive/", "confirm-email/", "confirm-email/x/", f"confirm-email/{key}/"]
    pages += [f"password/reset/{end}/" for end in ("done", "key/1-x", "key/done")]
    responses = [speaking(client).get(f"/accounts/{page}") for page in pages]
    responses += [speaking(client).get(unsubscribe), speaking(client).post(unsubscribe)]
    cast.sign_in(client, ada)
    responses += [speaking(client).get(f"/accounts/{page}") for page in ("", "email/", "logout/")]
    responses += [speaking(client).post("/accounts/delete/", {"password": "wrong"}) for _ in range(6)]
    assert responses[-1].status_code == 429
    assert [word for response in responses for word in english_on(response)] == []


def test_each_reason_for_no_rating_change_has_its_sentence(pseudo):
    assert fair_play.explain("short") == "The game ended in under 10 moves, counting both sides."
    with translation.override(CODE):
        assert untranslated(" ".join(map(fair_play.explain, Unrated))) == []
