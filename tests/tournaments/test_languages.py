"""Each reader gets their own language, and programs get English."""

import csv
import html
import io
import re

import pytest
from django.conf import settings
from django.test import Client
from django.utils import translation
from django.utils.html import strip_tags

from accounts.models import User
from games.my_games import agenda
from games.tournaments import wording
from games.tournaments.overview import Overview
from games.tournaments.refusals import TournamentRefusal
from games.tournaments.views import downloads
from tests.support import pseudo_language
from tests.support.events import Event, client_of
from tests.support.pseudo_language import speaking, untranslated

pytestmark = pytest.mark.django_db

NAMES = ("Club night", "olga", "ann", "bob", "cy", "dee", "eve")


def words_of(response):
    """Of the page's own part: its title, its text, and the labels that are read out."""
    title, main = (re.search(f"<{tag}\\b.*</{tag}>", response.text, re.S)[0] for tag in ("title", "main"))
    main = re.sub(r"<(script|svg)\b.*?</\1>", "", main, flags=re.S)
    labels = re.findall(r'(?:aria-label|title|placeholder)="([^"]*)"', main)
    return html.unescape(" ".join([strip_tags(title.partition("</title>")[0] + main), *labels]))


@pytest.mark.parametrize("form", [{"ai_level": "1", "games": "2"}, {"format": "round-robin", "clock": "3d"}])
def test_every_page_is_translated_at_every_stage(pseudo, form):
    event = Event("ann bob cy dee eve", listed="on", **form)
    player = client_of(event.entry("ann").owner)
    own = ["", "projector/", "crosstable/", "manage/", "settings/", "end/", "add-round/"]
    own.append(f"players/{event.entry('bob').pk}/")

    def finish():
        event.post("withdraw/", by="eve")
        event.post("end/")
        event.play_round()

    for step in (lambda: event.manage("bob", "link"), event.start, event.play_round, event.start, finish):
        step()
        results = [f"results/{one.pk}/" for one in event.tournament.pairings.exclude(match=None)[:1]]
        asked = [(event.client, event.url + path) for path in own + results]
        asked += [(player, event.url), (player, f"{event.url}withdraw/"), (Client(), event.url)]
        for client, url in [*asked, (player, "/tournaments/")]:
            if (response := speaking(client).get(url)).status_code == 200:
                assert untranslated(words_of(response), (*NAMES, settings.SITE_NAME)) == [], url


def test_a_deleted_player_is_anonymous_in_the_readers_language_but_not_for_programs(pseudo):
    event = Event("ann")
    for name in ("bob", "cy"):
        event.join_account(name)
    event.play_round()
    event.post("end/")
    User.objects.filter(username__in=["bob", "cy"]).delete()
    pages = ["", "projector/", "crosstable/", "manage/", f"players/{event.entry('Anonymous 2').pk}/"]
    for path in [*pages, "standings.csv"]:
        text = speaking(event.client).get(event.url + path).text
        assert "⟦Anonymous⟧ 2" in text, path
        assert not re.search("(?<!⟦)Anonymous", text), path
    for path in ("standings.json", "games.pdn"):
        text = speaking(Client()).get(event.url + path).getvalue().decode()
        assert "Anonymous" in text
        assert "⟦" not in text


def test_every_refusal_is_translated_when_it_is_shown(pseudo):
    errors = [refusal.error(count=2, round=2, name="ann", word="Bye") for refusal in TournamentRefusal]
    with translation.override(pseudo_language.CODE):
        assert untranslated(" ".join(str(error.message) for error in errors)) == []


def test_the_refusals_that_a_view_words_itself_are_translated(pseudo):
    event = Event("ann bob")
    [pairing] = event.start()
    for path in ("sit-out/", "settings/", f"players/{pairing.red_id}/", f"results/{pairing.pk}/"):
        response = speaking(event.client).post(event.url + path, {"name": "1" * 81}, follow=True)
        assert re.search(r'class="[^"]*error[^"]*"[^>]*>\s*⟦', response.text), path


def test_the_call_to_start_a_leagues_round_is_worded_for_its_reader(pseudo):
    event = Event("ann bob cy dee", clock="3d")
    event.play_round()
    [duty] = agenda.waiting_for(event.organiser).duties
    assert str(duty.headline) == "Start round 2 of “Club night”"
    with translation.override(pseudo_language.CODE):
        assert untranslated(f"{duty.label} {duty.headline} {duty.detail}") == []


@pytest.mark.parametrize("is_streamed", [False, True])
def test_the_csv_is_in_the_readers_language_and_the_json_and_pdn_in_english(pseudo, monkeypatch, is_streamed):
    monkeypatch.setattr(downloads, "GAMES_A_UNIT", 1 if is_streamed else 1000)
    event = Event("ann bob cy", ai_level="2", games="2")
    event.play_round()
    event.post(f"results/{event.tournament.pairings.first().pk}/", result="draw")
    event.post("withdraw/", by="cy")

    def download(name, language):
        response = speaking(Client(), language).get(event.url + name)
        # A streamed reply is read after the request, whose language is then gone.
        with translation.override(pseudo_language.CODE if language == "en" else "en"):
            return response.getvalue().decode("utf-8-sig")

    for name in ("standings.json", "games.pdn"):
        assert download(name, pseudo_language.CODE) == download(name, "en")
        assert f"{settings.AI_NAME}, level 2" in download(name, pseudo_language.CODE)
    english, translated = (download("standings.csv", one) for one in ("en", pseudo_language.CODE))
    assert untranslated(translated, NAMES) == []
    assert "⟦" not in english
    figures = [[row[:4] for row in csv.reader(io.StringIO(text))][1:] for text in (english, translated)]
    assert figures[0] == figures[1]


def test_a_place_is_plain_text_in_french():
    event = Event("ann bob")
    event.play_round()
    with translation.override("fr"):
        status = wording.status_of(event.entry("bob"), Overview(event.tournament))
    assert " 2e sur 2" in " ".join(status)
