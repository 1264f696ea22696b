"""The whole site in each language that ships."""

import re

import pytest
from django.conf import settings
from django.urls import reverse

from accounts.preferences import languages
from tests.languages.test_crawl import GAMES, games_of, tournaments
from tests.support import cast, crawler
from tests.support.events import client_of
from tests.support.pseudo_language import PROPER_NAMES, speaking

pytestmark = [pytest.mark.django_db, pytest.mark.one_database]

# Most English sentences have one of these, and none is a word of the other languages.
ENGLISH = re.compile(r"(?i)\b(?:the|and|you|your|with|this|that|from|not|are|moves|games?)\b")
NAMES = re.compile("|".join(map(re.escape, sorted(PROPER_NAMES, key=len, reverse=True))))
UNFILLED = re.compile(r"\{\w+(?::\w+)*\}|%\(\w+\)s|</\w+>")
# A number in a style or a drawing must keep its point.
DECIMAL_COMMA = re.compile(r'\b(?:[cr]?[xy][12]?|r|width|height|value|max)="-?\d+,\d+"|style="[^"]*\d,\d')
SHARED = ("/static/", "/picture.png")


@pytest.mark.parametrize("language", languages.codes()[1:])
def test_no_page_has_english_or_leads_out_of_its_language(language):
    ada, bob = cast.account("ada", 1500), cast.account("bob", 1600)
    lost, _ = games_of(ada, bob)
    client = speaking(client_of(ada), language)
    while "verdicts" not in client.post(reverse("review", args=[lost])).json():
        pass
    client.post("/import/", {"text": GAMES, "name": "Сборник"})
    starts = ["/", "/nowhere/", "/find/", f"/games/{lost}/review/", *(one.url for one in tournaments())]
    faults, visited = {}, set()
    for url, page in crawler.crawl(client, starts, "/", samples=1):
        visited.add(languages.neutral(url))
        text = NAMES.sub("", " ".join(page.texts))
        found = [one for pattern in (ENGLISH, UNFILLED) for one in pattern.findall(text)]
        found += DECIMAL_COMMA.findall(page.html)
        own = [link for link in page.links if link.startswith("/") and not link.startswith(SHARED)]
        found += [link for link in own if languages.of_path(link) == settings.LANGUAGE_CODE]
        if found:
            faults[url] = found
    assert faults == {}
    assert {"/faq/", "/privacy/", "/practice/", "/learn/moving/", "/players/ada/", "/library/"} <= visited
