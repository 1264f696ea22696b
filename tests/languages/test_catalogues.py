import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.utils import translation

from accounts.preferences import colours
from games.engine import Move, Ruleset, Side
from games.engine.messages import English, Message, Sentence, SideName
from site_config import catalogues
from tests.support import pseudo_language

BLACK = SideName(Ruleset.AMERICAN, Side.BLACK)


class Example(Sentence):
    TAKES = (
        "{side} takes {count:words} piece, by {routes:or}.",
        "{side} takes {count:words} pieces, by {routes:or}.",
    )
    IN_GAME = "Game {number:,}: {message}"


def test_a_stored_message_says_the_same():
    routes = [Move((1, 10, 19), (6, 15)), Move((3, 10, 19), (7, 15))]
    message = Example.IN_GAME(number=1200, message=Example.TAKES(side=BLACK, count=2, routes=routes))
    stored = json.dumps(message.as_json())
    assert "takes" not in stored
    said = "Game 1,200: Black takes two pieces, by 1x10x19 or 3x10x19."
    assert str(Message.from_json(json.loads(stored))) == str(message) == said


def test_the_engine_alone_chooses_an_english_plural():
    assert [English().translate(("man", "men"), count) for count in (0, 1, 2)] == ["men", "man", "men"]


def test_a_side_is_named_in_the_readers_language_and_colours(pseudo):
    before = colours.prefers_white.set(lambda: True)
    with translation.override(pseudo_language.CODE):
        assert str(BLACK) == "⟦White⟧"
    colours.prefers_white.reset(before)
    assert str(BLACK) == "Black"


def test_a_catalogue_is_started_kept_and_compiled(settings, tmp_path):
    settings.CATALOGUES_DIR, settings.LOCALE_PATHS = tmp_path, [tmp_path / "compiled"]
    call_command("update_catalogue", "pt-br", stdout=StringIO())
    path = tmp_path / "pt_BR" / "django.po"
    path.write_text(path.read_text().replace('msgid "White"\nmsgstr ""', 'msgid "White"\nmsgstr "Brancas"'))
    call_command("update_catalogue", "pt-br", stdout=StringIO())
    catalogues.compile_all()
    with translation.override("pt-br"):
        assert translation.gettext("White") == "Brancas"
    with pytest.raises(CommandError, match="klingon is not the code of a language"):
        call_command("update_catalogue", "klingon")
