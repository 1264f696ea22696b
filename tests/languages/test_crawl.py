"""The whole site in the pseudo-language. Any word outside its brackets was not translated."""

import pytest
from django.urls import reverse

from tests.support import cast, crawler, pseudo_language
from tests.support.events import Event, client_of
from tests.support.markup import embedded
from tests.support.pseudo_language import speaking

pytestmark = pytest.mark.django_db

# What the visitors typed has no Latin letters, or is listed here.
NAMES = {"ada", "bob", "olga", "testserver", "http", "English"}
GAMES = """
[Black "Ада"] [White "Боб"] [Date "1999.01.01"] 1. 11-15 {Ход} (9-13 22-17 1-2) 22-18 2. 15x22 0-1
[Black "Ада"] 1. 11-15 8-11 *
[FEN "B:W14,16,19,25:B1,2,7,18"] 1. 7-10 14x7 2. 2x11x20 1-0
[GameType "20"] 1. 32-28 19-23 *
"""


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
        visited.append(url.replace(f"/{pseudo_language.CODE}/", "/"))
        for text in page.texts:
            for word in pseudo_language.untranslated(text, names):
                found.setdefault(word, url)
    lines = {url: " ".join(word for word in found if found[word] == url) for url in found.values()}
    return "\n".join(f"{url}: {words}" for url, words in lines.items()), visited


def test_an_account_with_games_and_a_library(pseudo):
    ada, bob = cast.account("ada", 1500), cast.account("bob", 1600)
    lost, _ = games_of(ada, bob)
    client = speaking(client_of(ada))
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
    client = speaking(client_of(events[0].organiser))
    found, visited = untranslated(client, [event.url for event in events], "/tournaments/")
    assert not found, found
    assert {f"{events[1].url}{page}/" for page in ("manage", "projector", "crosstable")} <= set(visited)


def test_a_guest_in_a_tournament(pseudo):
    events = tournaments()
    client = speaking(client_of(events[1].entry("Аня").owner))
    found, visited = untranslated(
        client,
        ["/", *(event.url for event in events)],
        ("/tournaments/", "/games/", "/my-games/", "/accounts/"),
    )
    assert not found, found
    assert "POST /accounts/signup/" in visited


def test_a_word_that_was_not_translated_is_noticed():
    page = crawler.Document('<p title="Two">⟦One <a>⟦three⟧</a>⟧ four ada</p><script>five</script>')
    assert [pseudo_language.untranslated(text, NAMES) for text in page.texts] == [["four"], ["Two"]]
