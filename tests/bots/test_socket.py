"""A bot's own socket, and its token on the others."""

from types import SimpleNamespace

import pytest
from asgiref.sync import sync_to_async

from accounts.identity import tokens
from accounts.models import User
from games.consumers import allowance
from games.models import Online
from games.workers import open_pages
from tests.support import cast
from tests.support.sockets import WAIT


@pytest.fixture
async def hal(person, monkeypatch):
    monkeypatch.setattr(open_pages, "_left_at", {})
    bot = person()
    bot.visitor, token = await sync_to_async(cast.bot)("hal")
    bot.authorization = f"Bearer {token}"
    return bot


async def opened(who, path="/ws/bot/", origin=""):
    socket = who.socket(path, origin=origin)
    assert (await socket.connect(WAIT))[0]
    socket.first = await socket.next()
    return socket


async def news(socket):
    await open_pages.send_changes()
    return await socket.next()


async def test_a_bot_is_challenged_plays_and_is_asked_for_a_rematch(person, hal):
    own, guest = await opened(hal), person()
    assert own.first == {"type": "bot", "challenges": [], "games": []}
    game = await guest.create(opponent="hal", color="black", ruleset="russian", clock="5+3")
    terms = {"id": game, "opponent": None, "opponent_is_bot": False, "ai_level": None, "rated": False}
    terms |= {"ruleset": "russian", "draws": "tournament", "time_control": "5+3"}
    assert (await news(own))["challenges"] == [terms | {"kind": "challenge"}]
    await own.say("accept", id=game)
    assert await own.ask("accept", id=game) == {
        "type": "bot",
        "challenges": [],
        "games": [terms | {"your_turn": True}],
    }

    board, theirs = await opened(hal, f"/ws/games/{game}/"), await guest.open(game)
    assert (await board.move("c3-d4"))["moves"] == ["c3-d4"]
    await theirs.say("resign")
    await theirs.say("rematch")
    await theirs.until(rematch_offer="black")
    await open_pages.send_changes()
    await own.until(challenges=[terms | {"kind": "rematch"}], games=[])
    [following] = (await own.ask("accept", id=game))["games"]
    await theirs.until(rematch=following["id"])


async def test_it_declines_and_cannot_answer_for_another(person, hal):
    await sync_to_async(cast.account)("ada")
    mine, hers = await person().create(opponent="hal"), await person().create(opponent="ada")
    own = await opened(hal)
    assert (await own.ask("decline", id=mine))["challenges"] == []
    asked = [
        ("accept", mine),
        ("accept", hers),
        ("decline", hers),
        ("accept", "none"),
        ("accept", "\0"),
        ("move", 1),
    ]
    assert [(await own.ask(kind, id=game))["code"] for kind, game in asked] == [
        *("closed_challenge", "not_challenged", "not_challenged"),
        *("not_found", "malformed_message", "malformed_message"),
    ]


async def test_it_hears_of_a_game_that_its_owner_starts_against_the_ai(person, hal):
    own, owner = await opened(hal), person()
    await sync_to_async(cast.sign_in)(owner.http, hal.visitor)
    game = await owner.create(level="1")
    assert [(one["id"], one["ai_level"]) for one in (await news(own))["games"]] == [(game, 1)]


async def test_it_is_online_while_its_program_is_and_not_its_owner(person, hal):
    owner = person()
    await sync_to_async(cast.sign_in)(owner.http, hal.visitor)
    await opened(owner, "/ws/visitor/", "http://testserver")
    await open_pages.store_presence()
    assert await Online.objects.acount() == 0
    await opened(hal)
    await open_pages.store_presence()
    assert await Online.objects.acount() == 1


async def test_a_revoked_token_closes_its_socket_and_plays_no_more(hal):
    game = await sync_to_async(cast.friend_game)(hal.visitor)
    own, board = await opened(hal), await opened(hal, f"/ws/games/{game}/")
    await sync_to_async(tokens.revoke)(await User.objects.aget())
    assert (await news(own))["code"] == "bad_token"
    assert (await own.receive_output(WAIT))["code"] == 4401
    assert (await board.move("11-15"))["code"] == "signed_out"


@pytest.mark.parametrize("path", ["/ws/find/", "/ws/visitor/", "/ws/tournaments/abc/"])
async def test_a_token_opens_no_other_socket(hal, path):
    assert (await opened(hal, path)).first["code"] == "not_allowed"


async def test_a_wrong_token_does_not_let_a_cookie_past_the_check_of_origin(person):
    guest = person()
    game = await guest.create()
    guest.authorization = "Bearer wrong"
    assert (await opened(guest, f"/ws/games/{game}/", "http://elsewhere.example")).first[
        "code"
    ] == "bad_token"


async def test_the_bots_socket_needs_a_token(person):
    assert (await opened(person(), origin="http://testserver")).first["code"] == "bad_token"


async def test_a_bots_moves_are_spaced_out(settings, monkeypatch):
    settings.RATE_LIMITS, waits = True, []

    async def note(seconds):
        waits.append(round(seconds, 2))

    monkeypatch.setattr(allowance, "_next_move_at", {})
    monkeypatch.setattr(allowance, "time", SimpleNamespace(monotonic=lambda: 100.0))
    monkeypatch.setattr(allowance, "asyncio", SimpleNamespace(sleep=note))
    for bot in ("one", "one", "other", "one"):
        await allowance.wait_for_turn(bot)
    assert waits == [0, 0.05, 0, 0.1]
