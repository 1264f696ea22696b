"""The socket that every page has, and the jobs behind it."""

import pytest
from asgiref.sync import sync_to_async

from accounts.models import Follow
from games.consumers import allowance
from games.consumers.visitor import VisitorConsumer
from games.models import Online
from games.workers import open_pages
from tests.support import cast
from tests.support.sockets import WAIT


@pytest.fixture
def account(person):
    async def make(name):
        one = person()
        one.visitor = await sync_to_async(cast.account)(name)
        await sync_to_async(cast.sign_in)(one.http, one.visitor)
        return one

    return make


async def page_of(person, query="on=/rules/"):
    socket = person.socket(f"/ws/visitor/?{query}")
    assert (await socket.connect(WAIT))[0]
    socket.first = await socket.next()
    return socket


async def news(socket):
    """What it is sent in one round of the jobs, which is None if nothing."""
    await open_pages.send_changes()
    await open_pages.send_listing()
    await socket.say("sync")
    latest = None
    while (message := await socket.next())["type"] != "alive":
        latest = message
    return latest


async def test_a_challenge_and_its_acceptance_arrive_on_any_page(account):
    ada, bob = await account("ada"), await account("bob")
    hers, his = await page_of(ada), await page_of(bob)
    assert hers.first["badge"] == {"count": 0, "turns": [], "notice": None}
    game = await bob.create(opponent="ada", color="black")
    assert (await news(hers))["badge"]["notice"] == {
        "words": "New challenge",
        "more": " from bob",
        "url": f"/games/{game}/",
    }
    await ada.http.post(f"/games/{game}/answer/", {"answer": "accept"})
    assert (await news(his))["badge"]["notice"] == {
        "words": "Game accepted",
        "more": " by ada",
        "url": f"/games/{game}/",
    }
    assert await news(his) is None


async def test_a_withdrawn_challenge_goes_from_the_header(account):
    ada, bob = await account("ada"), await account("bob")
    game, page = await bob.create(opponent="ada"), await page_of(ada)
    await (await bob.open(game)).ask("abort")
    assert (page.first["badge"]["count"], (await news(page))["badge"]["count"]) == (1, 0)


async def test_a_player_who_has_left_a_live_game_is_told_of_their_move(under_way):
    red, black = await under_way()
    await black.disconnect()
    page = await page_of(black.person)
    await red.move("8-11")
    assert (await news(page))["badge"]["notice"]["words"] == "Your move"


async def test_a_passer_by_sees_who_waits_and_only_a_list_has_slow_games(person):
    front, other = await page_of(person(), "on=/&list"), await page_of(person())
    assert front.first == {"type": "visitor", "revision": 1, "seeks": []}
    live, slow = person(), person()
    await slow.http.post("/find/", {"clock": "3d", "background": "on"})
    assert await news(other) is None
    await live.http.post("/find/", {"clock": "1+0", "background": "on"})
    assert [seek["terms"] for seek in (await news(other))["seeks"]] == ["1+0 · Casual · American"]
    assert [seek["kind"] for seek in (await news(front))["seeks"]] == ["live", "slow"]
    await live.http.post("/find/stop/")
    assert (await news(other))["seeks"] == []


async def test_an_open_page_keeps_a_search_alive_and_is_asked(person, wait):
    first, second = person(), person()
    await first.http.post("/find/", {"background": "on"})
    page = await page_of(first)
    await wait(60)
    await second.http.post("/find/", {"background": "on"})
    await wait(1)
    await open_pages.advance_seeks()
    assert (page.first["search"]["found"], (await news(page))["search"]["found"]["who"]) == (None, "Guest")


async def test_a_socket_that_was_signed_out_gets_no_more_news(account):
    ada, bob = await account("ada"), await account("bob")
    page = await page_of(ada)
    await ada.http.post("/accounts/logout/")
    await bob.create(opponent="ada")
    await open_pages.send_changes()
    assert (await page.next())["code"] == "signed_out"
    assert (await page.receive_output(WAIT))["type"] == "websocket.close"


async def test_an_account_is_online_while_it_has_a_page_and_its_followers_hear(account, monkeypatch):
    monkeypatch.setattr(open_pages, "_left_at", {})
    ada, bob = await account("ada"), await account("bob")
    await Follow.objects.acreate(user_id=ada.visitor.user_id, followed_id=bob.visitor.user_id)
    hers, his = await page_of(ada), await page_of(bob)
    await open_pages.store_presence()
    assert (await Online.objects.acount(), (await news(hers))["revision"]) == (2, 2)
    await his.disconnect()
    await open_pages.store_presence()
    assert await Online.objects.acount() == 2
    monkeypatch.setattr(open_pages, "BETWEEN_PAGES_SECONDS", 0)
    await open_pages.store_presence()
    assert (await Online.objects.acount(), (await news(hers))["revision"]) == (1, 3)


@pytest.mark.parametrize(
    "limit", [(VisitorConsumer, "address_quota", allowance.Quota(1, 100)), (open_pages, "MOST_PAGES", 1)]
)
async def test_too_many_pages_take_no_room_from_games(person, monkeypatch, limit):
    monkeypatch.setattr(*limit)
    monkeypatch.setattr("games.consumers.base.SiteConsumer.address_quota", allowance.Quota(1, 100))
    visitor = person()
    await page_of(visitor)
    assert (await page_of(visitor)).first["code"] == "too_many_sockets"
    assert (await visitor.open(await visitor.create())).state["status"] == "playing"
