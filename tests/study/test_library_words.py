"""What an import says is stored as codes, and worded for each reader."""

import re

import pytest
from django.utils.html import strip_tags

from accounts.models import User
from games.study.library import parts
from tests.study.test_library import change, collect
from tests.study.test_library_migrations import FAULTY
from tests.support import cast, pseudo_language
from tests.support.library import read_all
from tests.support.pseudo_language import speaking

pytestmark = pytest.mark.django_db


def untranslated(page, *typed):
    [main] = re.findall(r"<main.*</main>", page.text, re.S)
    # Openings keep their traditional names.
    text = strip_tags(re.sub(r'<select name="opening".*?</select>', "", main, flags=re.S))
    return pseudo_language.untranslated(text, ["Club", *filter(None, typed)])


def test_a_collection_that_was_imported_in_english_is_shown_in_the_readers_language(
    client, pseudo, monkeypatch
):
    url = collect(client, FAULTY, name="Club")
    monkeypatch.setattr(parts, "LENGTH", 300)
    collect(client, "No moves.\n" * 40, collection=url.split("/")[2])
    read_all()
    assert "⟦No game was found" in speaking(client).get(url).text
    pages = ["", "?year=x&result=won&fen=x", "?kind=warning", "rename/", "delete/", "1/details/", "1/delete/"]
    for path in ["/library/", "/import/", *(url + page for page in pages)]:
        assert (path, untranslated(speaking(client).get(path))) == (path, [])


def test_refusals_are_translated(client, pseudo):
    for text in ("", "%PDF-", "No moves."):
        assert untranslated(speaking(client).post("/import/", {"text": text}), text) == []
    url = collect(client, "9-13") + "1/"
    change(client, url, "9-14", "a")
    for moves in ("11-19", "9-13 * 9-14", "9-13", '[FEN "B:W32:B1"] 1-5'):
        answer = speaking(client).post(f"{url}save/", {"pdn": moves, "version": "b"}).json()
        assert pseudo_language.untranslated(answer["message"]) == []


def test_a_stored_fault_names_the_side_as_the_reader_prefers(client):
    url = collect(client, "11-15 9-13 0-1")
    assert "Black is to move" in client.get(url).text
    cast.sign_in(client, cast.account("ada"))
    User.objects.update(prefers_white=True)
    assert all(words in client.get(url).text for words in ("White is to move", "White won"))
