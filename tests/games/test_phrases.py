import re

import pytest

from accounts.blocking import blocks
from games import protocol
from games.errors import RefusedError
from games.lobby import invitations
from games.play import courtesies, playing
from tests.support import cast
from tests.support.cast import FRIEND, HOST, STRANGER
from tests.support.servers import ROOT


async def test_a_phrase_reaches_the_opponent(friends):
    red, black = await friends()
    await red.say("say", phrase="good_luck")
    assert (await black.next())["phrases"] == [{"side": "red", "phrase": "good_luck"}]


def test_there_is_no_free_text():
    with pytest.raises(RefusedError, match='"phrase" must be one of: hello'):
        protocol.parse('{"type": "say", "phrase": "call me"}')


def test_each_player_has_twelve_and_may_use_them_after_the_end(db):
    game = playing.resign(cast.friend_game(), HOST).id
    for _ in range(12):
        courtesies.say(game, HOST, "oops")
    with pytest.raises(RefusedError, match="as much as one game allows"):
        courtesies.say(game, HOST, "oops")
    assert courtesies.say(game, FRIEND, "good_game").phrases.endswith("black:good_game")


def test_only_a_player_can_speak_and_only_to_a_person(db):
    waiting = invitations.invite(HOST, cast.options(), cast.Side.RED).id
    for game, visitor in ((cast.friend_game(), STRANGER), (cast.ai_game(), HOST), (waiting, HOST)):
        with pytest.raises(RefusedError):
            courtesies.say(game, visitor, "hello")


def test_nothing_passes_a_block_and_nobody_is_told(db):
    game = cast.friend_game()
    blocks.block(HOST, FRIEND)
    assert [courtesies.say(game, one, "hello").phrases for one in (HOST, FRIEND)] == ["", ""]


def test_the_page_has_words_for_each():
    script = (ROOT / "static/js/match/sayings.js").read_text()
    assert re.findall(r"^  (\w+): \[gettext", script, re.MULTILINE) == list(courtesies.Phrase)
