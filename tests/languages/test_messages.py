import json

from django.utils import translation

from accounts.preferences import colours
from games.engine import Move, Ruleset, Side
from games.engine.messages import English, Message, Sentence, SideName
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
