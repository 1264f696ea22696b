import pytest

from accounts.models import User
from games.workers import database
from tests.support import cast


async def test_a_takeback_needs_consent_and_takes_the_reply_too(under_way):
    red, black = await under_way()
    assert (await red.ask("takeback", action="offer"))["takeback_offer"] == "red"
    assert (await red.ask("takeback", action="accept"))["code"] == "no_offer"
    await black.next()
    state = await black.ask("takeback", action="accept")
    assert (state["moves"], state["assisted"], state["takeback_offer"]) == ([], True, None)


async def test_a_takeback_restarts_the_right_clock(under_way, wait):
    red, black = await under_way(clock="3+0")
    await red.move("8-11")
    await red.ask("takeback", action="offer")
    await wait(5)
    await black.say("takeback", action="accept")
    state = await black.settled()
    assert (state["ply"], state["clock_running"], state["clock"]) == (
        2,
        "red",
        {"red": 180_000, "black": 180_000},
    )


async def test_a_move_withdraws_the_question(under_way):
    red, black = await under_way()
    await black.ask("takeback", action="offer")
    await red.next()
    assert (await red.move("8-11"))["takeback_offer"] is None
    assert (await red.ask("takeback", action="accept"))["code"] == "no_offer"


async def test_a_rated_game_has_no_takeback(under_way, person):
    people = {"host": person(), "friend": person()}
    for name, who in people.items():
        await database.run(cast.account, name)
        await who.http.aforce_login(await User.objects.aget(username=name))
    red, _ = await under_way(rated="on", **people)
    assert (await red.ask("takeback", action="offer"))["code"] == "not_allowed"


async def test_offers_cannot_be_repeated_without_end(under_way):
    red, black = await under_way()
    for kind in ("draw", "takeback", "rematch"):
        if kind == "rematch":
            await red.ask("resign")
        for _ in range(3):
            assert (await red.ask(kind, action="offer"))[f"{kind}_offer"] == "red"
            await black.say(kind, action="decline")
            await red.until(event=f"{kind}_declined")
        assert (await red.ask(kind, action="offer"))["code"] == "too_many_offers"


@pytest.mark.parametrize(("asker", "turns"), [(0, 2), (1, 1)])
async def test_a_request_says_what_it_would_undo_and_that_it_lapsed(under_way, asker, turns):
    sockets = await under_way()
    await sockets[asker].say("takeback", action="offer")
    for socket in sockets:
        await socket.until(takeback_turns=turns, event=None)
    await sockets[0].say("move", move="8-11", ply=2)
    for socket in sockets:
        state = await socket.until(ply=3)
        assert (state["event"], state["takeback_turns"], state["takeback_offer"]) == (
            "takeback_lapsed",
            turns,
            None,
        )
