import pytest
from django.test import Client
from pytest_django.asserts import assertContains, assertNotContains

from accounts.models import OwnersWord, User
from accounts.moderation.names import Fault, fault_in
from games.desk.views import words

pytestmark = pytest.mark.django_db

URL = "/desk/words/"


@pytest.fixture
def owner(client):
    client.force_login(User.objects.create(username="ada", is_staff=True))
    return client


def test_a_word_is_refused_tried_allowed_and_removed(owner):
    assert fault_in("Gr0bble") is None
    assert owner.post(URL, {"word": " GROBBLE "}).url == URL
    assert fault_in("Gr0bble") is Fault.RUDE
    assertContains(owner.get(URL, {"name": "g r o b b l e"}), "for the word “<bdi>grobble</bdi>”", count=3)
    owner.post(URL, {"word": "grobble", "allow": ""})
    assertContains(owner.get(URL, {"name": "Gr0bble"}), "lets it through", count=3)
    owner.post(f"{URL}remove/", {"word": "grobble"})
    assert not OwnersWord.objects.exists()


def test_a_word_stays_text(owner):
    assertNotContains(owner.post(URL, {"word": "<b>(a+)+"}, follow=True), "<b>(a")
    assert fault_in("anna") is None


def test_the_words_have_limits(owner, monkeypatch):
    monkeypatch.setattr(words, "MOST_WORDS", 1)
    for word, reason in [("a.", "two letters"), ("\u200b", "two letters"), ("x" * 41, "at most 40")]:
        assertContains(owner.post(URL, {"word": word}), reason, status_code=400)
    assert [owner.post(URL, {"word": word}).status_code for word in ("🍆", "🍆", "more")] == [302, 302, 400]
    assertContains(owner.get(URL, {"name": "x" * 101}), "at most 100", status_code=400)


def test_only_staff_change_them():
    OwnersWord.objects.create(text="grobble", is_allowed=False)
    player = Client()
    player.force_login(User.objects.create(username="bob"))
    for url in (URL, f"{URL}remove/"):
        assert player.post(url, {"word": "grobble", "allow": ""}).status_code == 403
