"""The catalogues that ship, and the checks that keep them whole."""

import re
from io import StringIO

import pytest
from babel.messages import Catalog
from django.conf import settings
from django.core.management import CommandError, call_command
from django.template import engines
from django.utils import translation

from games import nouns, wording
from games.engine import Ruleset, Side
from games.engine.clock import Days, read_time_control
from games.engine.messages import SideName
from games.study.analysis.positions import Assessment
from site_config.catalogues import compiling, faults
from site_config.management.commands import update_catalogue
from tests.support.pseudo_language import source, speaking

SHIPPED = sorted(settings.LOCALE_PATHS[0].glob("*/LC_MESSAGES/django.po"))
WHITE = SideName(Ruleset.RUSSIAN, Side.RED)


@pytest.mark.parametrize("path", SHIPPED, ids=lambda path: path.parts[-3])
def test_a_catalogue_is_whole(path):
    found = [(fault, message.id) for message, fault in faults.in_catalogue(compiling.read(path), source())]
    assert found == [], "Run crownhead update_catalogue, and translate what it lists."
    assert (path.parents[1] / "glossary.md").exists()


def faults_of(english, translated, locale="ru", *, was=None, **options):
    now, catalogue = Catalog(), Catalog(locale)
    for colour in nouns.COLOURS:
        now.add(colour, context=nouns.FORMS)
        catalogue.add(colour, "gen: белых", context=nouns.FORMS)
    now.add(english, locations=[("a.py", 1)])
    catalogue.add(was or english, translated, **{"locations": [("a.py", 1)]} | options)
    return [fault for _, fault in faults.in_catalogue(catalogue, now)]


@pytest.mark.parametrize(
    ("english", "translated", "fault"),
    [
        ("{side} to move", "Ход {side:gen}", None),
        ("{side} to move", "{side:Gen} ход", None),
        ("{count:words} men", "Шашек: {count}", None),
        ("Play", "", "not translated"),
        ("{side} to move", "Ход", "it lacks {side}"),
        ("{side} to move", "Ход {side:dative}", "it lacks {side}"),
        ("{name} won", "Победа {name:gen}", "it lacks {name}"),
        ("Play {routes:or}", "Играйте {routes}", "it lacks {routes:or}"),
        ("Play", "Играть, {name}", "it adds {name}"),
        ("%(count)s left", "Ещё %(cuont)s", "it lacks %(count)s"),
        ("%(count)s left", "Ещё %(count)s %", "it has a brace or a percent sign that is no placeholder"),
        ('<a href="%(url)s">Go</a>', '<a href="%(url)s">Вперёд', "it lacks </a>"),
        ("[Rules](/rules/)", "[Правила](/ru/rules/)", "it lacks ](/rules/)"),
        (("A move", "{count} moves"), ("{count} ход", "{count} хода", ""), "not translated"),
        (("A move", "{count} moves"), ("{count} ход", "{count} хода"), "it needs 3 forms"),
        (("A move", "{count} moves"), ("Ход", "{count} хода", "{count} ходов"), "it lacks {count}"),
    ],
)
def test_a_translation_keeps_its_placeholders_and_markup(english, translated, fault):
    assert faults_of(english, translated) == ([fault] if fault else [])


def test_a_form_that_serves_only_for_one_needs_no_number():
    assert faults_of(("A move", "{count} moves"), ("Een zet", "{count} zetten"), "nl") == []


def test_a_stale_translation_is_a_fault():
    assert faults_of("Play now", "Играть", was="Play") == ["not translated", "no longer used"]
    assert faults_of("Play", "Играть", flags=["fuzzy"]) == ["the English has changed"]
    assert faults_of("Play", "Играть", locations=[("a.js", 1)]) == ["it has moved to or from a script"]


def test_one_command_starts_a_catalogue_and_lists_what_a_change_needs(settings, tmp_path, monkeypatch):
    def update(*texts):
        english, said = Catalog(), StringIO()
        for text in texts:
            english.add(text)
        monkeypatch.setattr(update_catalogue, "source_text", lambda: english)
        call_command("update_catalogue", "de", stdout=said)
        return [line.strip() for line in said.getvalue().splitlines()[1:]]

    settings.LOCALE_PATHS = [tmp_path]
    assert update("White", "Start a game") == ["not translated: 'White'", "not translated: 'Start a game'"]
    path = tmp_path / "de" / "LC_MESSAGES" / "django.po"
    text = path.read_text().replace('"White"\nmsgstr ""', '"White"\nmsgstr "Weiß"')
    path.write_text(text.replace('game"\nmsgstr ""', 'game"\nmsgstr "Los"'))
    assert update("White", "Start a new game") == ["the English has changed: 'Start a new game'"]
    compiling.compile_changed(tmp_path)
    with translation.override("de"):
        assert [translation.gettext(text) for text in ("White", "Start a new game")] == [
            "Weiß",
            "Start a new game",
        ]
    with pytest.raises(CommandError, match="klingon is not the code of a language"):
        call_command("update_catalogue", "klingon")


def test_a_colour_and_a_ruleset_take_the_form_that_a_sentence_asks_for():
    with translation.override("ru"):
        assert f"{WHITE}, ход {WHITE:gen}, {WHITE:Gen}" == "Белые, ход белых, Белых"
        names = wording.ruleset_names(["russian", "czech"], "or")
        assert f"{names:gen}" == "русских шашек или чешских шашек"
        tag = engines["django"].from_string('{% inflected "Ход {side:gen}, {name}" side=side name=name %}')
        assert tag.render({"side": WHITE, "name": "<b>"}) == "Ход белых, &lt;b&gt;"


def test_a_decimal_has_the_readers_sign():
    with translation.override("nl"):
        assert " 1,5 " in str(Assessment.AHEAD(side=WHITE, men=1.5))


@pytest.mark.django_db
@pytest.mark.one_database
def test_a_script_is_sent_only_its_own_words_in_one_language(client):
    words = client.get("/it/words.js").text
    assert ('"{side} resigned."' in words, "You cannot block yourself." in words) == (True, False)
    assert "Available %s" not in words  # The admin's.


@pytest.mark.django_db
@pytest.mark.one_database
@pytest.mark.parametrize("language", ["es", "fr", "it", "nl", "pt-br", "ru"])
def test_the_libraries_own_errors_are_translated(client, language):
    def errors(client):
        forms = [
            {"username": "anna", "password1": "1234", "password2": "x", "email": "x"},
            {"username": "annabelle", "password1": "annabelle1"},
        ]
        pages = [client.post("/accounts/signup/", form) for form in forms]
        pages.append(client.post("/accounts/login/", {"login": "nobody", "password": "wrong"}))
        return {error for page in pages for error in re.findall(r'role="alert">([^<]+)', page.text)}

    english = errors(client)
    assert len(english) >= 5
    assert errors(speaking(client, language)) & english == set()


@pytest.mark.parametrize("typed", ["3j", "3 g", "3Д"])
def test_days_can_be_typed_with_the_readers_own_letter(typed):
    assert read_time_control(typed) == Days(3)
