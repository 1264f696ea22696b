"""Each socket is sent its sentences in its own reader's language and colours."""

import json

import pytest
from django.utils import translation

from games.correspondence.conditionals import LineRefusal
from games.errors import Refusal
from games.play import snapshots, store
from tests.support import cast
from tests.support.pseudo_language import CODE, catalogue, untranslated


async def test_two_players_of_one_game_each_read_their_own_language(friends, person, pseudo):
    foreigner = person()
    foreigner.language = CODE
    red, black = await friends(friend=foreigner)
    await red.move("11-15")
    await black.until(ply=1)
    assert [socket.state["players"]["red"]["name"] for socket in (red, black)] == ["Guest", "⟦Guest⟧"]
    assert (await red.move("8-11"))["message"] == "It is Black’s move."
    assert not untranslated((await black.move("21-13"))["message"])
    assert not untranslated((await black.ask("nonsense"))["message"])


async def test_on_a_socket_the_language_cookie_comes_before_the_browsers_language(person, pseudo, settings):
    visitor = person()
    visitor.language, visitor.http.cookies[settings.LANGUAGE_COOKIE_NAME] = "en", CODE
    socket = visitor.socket("/ws/find/?ruleset=chess")
    await socket.connect()
    refusal = await socket.next()
    assert (refusal["code"], untranslated(refusal["message"], ["american", "international"])) == (
        "bad_choice",
        [],
    )


async def test_a_refusal_names_a_side_in_its_readers_colours(friends, person):
    host = person()
    session = await host.http.asession()
    await session.aset("prefers_white", True)
    await session.asave()
    red, _ = await friends(host=host)
    await red.move("11-15")
    assert (await red.move("8-11"))["message"] == "It is White’s move."


@pytest.mark.django_db
def test_a_snapshot_holds_no_words_until_it_is_addressed(pseudo):
    ada = cast.account("ada")
    match = cast.play_then_resign(cast.friend_game(ada), ada)
    with translation.override(CODE):
        snapshot = snapshots.take(store.load(match.id))
    assert snapshot == json.loads(json.dumps(snapshot))
    assert "⟦" not in str(snapshot) + json.dumps(json.loads(snapshot["unworded"]), ensure_ascii=False)
    players = json.loads(snapshots.addressed_to(ada, snapshot, CODE))["players"]
    assert players["red"]["unrated_because"].startswith("⟦")


def test_every_refusal_is_in_the_catalogue():
    refusals = [one for kind in Refusal.__subclasses__() for one in kind if one.value != "{errors}"]
    assert LineRefusal.TOO_MANY in refusals
    assert [one for one in refusals if one.value not in catalogue()] == []
