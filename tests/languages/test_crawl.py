"""The whole site in the pseudo-language. Any word outside its brackets was not translated."""

import re

import pytest
from django.urls import reverse

from accounts.models import User
from pages import articles
from tests.support import cast, crawler, pseudo_language
from tests.support.events import Event, client_of
from tests.support.markup import embedded

pytestmark = pytest.mark.django_db

# What the visitors typed has no Latin letters, or is listed here.
NAMES = {"ada", "bob", "olga", "testserver", "http"}
GAMES = """
[Black "Ада"] [White "Боб"] [Date "1999.01.01"] 1. 11-15 {Ход} (9-13 22-17 1-2) 22-18 2. 15x22 0-1
[Black "Ада"] 1. 11-15 8-11 *
[FEN "B:W14,16,19,25:B1,2,7,18"] 1. 7-10 14x7 2. 2x11x20 1-0
[GameType "20"] 1. 32-28 19-23 *
"""
# In an article's source, these are not prose.
_MARKUP = (
    r"\]\([^)]*\)|\{[#a-z0-9 -]+\}|^```.*|^\[groups\]|^(?:fen|moves|legal|refused) =.*"
    r'|^[a-z_-]+ =(?: (?:[^"].*|"[a-z][^ ]*")$)?'
)


@pytest.fixture(autouse=True)
def _articles_in_the_pseudo_language(tmp_path, monkeypatch):
    for path in (articles.CONTENT / "en").rglob("*.md"):
        text = re.sub(f"({_MARKUP})|[A-Za-z]", lambda found: found[1] or "я", path.read_text(), flags=re.M)
        translated = tmp_path / pseudo_language.CODE / path.relative_to(articles.CONTENT / "en")
        translated.parent.mkdir(parents=True, exist_ok=True)
        translated.write_text(text)
    monkeypatch.setattr(articles, "CONTENT", tmp_path)
    articles._render.cache_clear()  # An earlier test may have fallen back to English.


def games_of(ada, bob):
    """One at each stage, and of each kind."""
    lost = cast.ai_game(ada, fen="B:W22,26,30,31:B7,14,16,20", draws="tournament")
    cast.play_moves(lost, "7-10 22-18 14x23 26x19x12")
    cast.play_then_resign(lost, ada, turns=0)
    cast.play_then_resign(cast.friend_game(ada, bob, rated=True), bob)
    cast.play_then_resign(cast.friend_game(ada, bob, rated=True), bob, turns=2)
    cast.play_then_resign(cast.friend_game(ada, cast.FRIEND, clock="3d"), cast.FRIEND)
    cast.play_moves(cast.friend_game(ada, bob, clock="3d"), "11-15 23-19")
    cast.friend_game(bob, ada, clock="5+3", ruleset="international")
    cast.challenge(bob, ada)
    return lost, cast.challenge(ada, bob, clock="1d")


def tournaments():
    waiting = Event("Аня", name="Первый", listed="on")
    playing = Event("Аня Боря Юля", name="Второй", listed="on", games=2, opening="ballot")
    playing.play_round()
    playing.start()
    finished = Event("Аня Боря", name="Третий", listed="on", format="round-robin", clock="3d")
    finished.play_round()
    return waiting, playing, finished


def untranslated(client, starts, within="/", names=NAMES):
    """The words, after the address at which each was first met. Also all the addresses."""
    found, visited = {}, []
    for url, page in crawler.crawl(client, starts, within):
        visited.append(url)
        for text in page.texts:
            for word in pseudo_language.untranslated(text, names):
                found.setdefault(word, url)
    lines = {url: " ".join(word for word in found if found[word] == url) for url in found.values()}
    return "\n".join(f"{url}: {words}" for url, words in lines.items()), visited


def speaking(pseudo, visitor):
    client = client_of(visitor)
    client.defaults["HTTP_ACCEPT_LANGUAGE"] = pseudo["Accept-Language"]
    return client


def test_an_account_with_games_and_a_library(pseudo):
    ada, bob = cast.account("ada", 1500), cast.account("bob", 1600)
    lost, _ = games_of(ada, bob)
    client = speaking(pseudo, ada)
    while "verdicts" not in client.post(reverse("review", args=[lost])).json():
        pass
    client.post("/import/", {"text": GAMES, "name": "Сборник"})
    invitation = client.post("/games/new/", {"mode": "friend"}, follow=True)
    starts = [
        "/",
        "/nowhere/",
        "/find/",
        f"/join/{embedded(invitation, 'state')['code']}/",
        "/analysis/?fen=1",
    ]
    found, visited = untranslated(
        client, [*starts, f"/games/{lost}/review/", f"/games/{lost}/review/?view=game"]
    )
    assert not found, found
    assert {"/practice/", "/learn/moving/", "/players/bob/", "POST /contact/"} <= set(visited)


def test_an_organiser(pseudo):
    events = tournaments()
    client = speaking(pseudo, events[0].organiser)
    found, visited = untranslated(client, [event.url for event in events], "/tournaments/")
    assert not found, found
    assert {f"{events[1].url}{page}/" for page in ("manage", "projector", "crosstable")} <= set(visited)


def test_a_guest_in_a_tournament(pseudo):
    events = tournaments()
    client = speaking(pseudo, events[1].entry("Аня").owner)
    found, visited = untranslated(
        client,
        ["/", *(event.url for event in events)],
        ("/tournaments/", "/games/", "/my-games/", "/accounts/"),
    )
    assert not found, found
    assert "POST /accounts/signup/" in visited


def test_staff_at_the_desk(pseudo):
    ada, bob = cast.account("ada", 1500), cast.account("bob", 1600)
    cast.play_then_resign(cast.friend_game(ada, bob, rated=True), bob)
    own = client_of(bob)
    collection = client_of(ada).post("/import/", {"text": GAMES, "name": "Сборник"}).url
    for url in ("/players/ada/", f"/games/{cast.friend_game(ada)}/", tournaments()[1].url, collection):
        own.post("/report/", {"url": url, "text": "Слова"})
    own.post("/contact/", {"name": "Боб", "email": "bob@ada.bob", "message": "Слова"})
    User.objects.filter(pk=bob.user_id).update(is_staff=True)
    client = speaking(pseudo, bob)
    client.post(f"/desk/player/{ada.user_id}/", {"measure": "take_off_ladder"})
    # The crawl accepts the username that the desk suggests.
    starts, names = ("/desk/", "/report/", "/blocked/"), NAMES | {"Player"}
    found, visited = untranslated(client, starts, starts, names)
    assert not found, found
    assert {f"/desk/player/{ada.user_id}/", "/desk/log/", "/desk/site/", "/desk/words/"} <= set(visited)


def test_a_word_that_was_not_translated_is_noticed():
    page = crawler.Document('<p title="Two">⟦One <a>⟦three⟧</a>⟧ four ada</p><script>five</script>')
    assert [pseudo_language.untranslated(text, NAMES) for text in page.texts] == [["four"], ["Two"]]
