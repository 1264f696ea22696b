from tests.support.positions import RED_WINS_IN_ONE


async def test_resigning_out_of_turn(friends):
    red, black = await friends()
    await black.say("resign")
    assert (await red.until(status="over"))["outcome"] == {"winner": "red", "reason": "resigned"}


async def test_a_draw_needs_the_other_side(friends):
    red, black = await friends()
    assert (await red.ask("draw", action="accept"))["code"] == "no_offer"
    await red.ask("draw", action="offer")
    assert (await red.ask("draw", action="accept"))["code"] == "no_offer"
    assert (await red.ask("draw", action="offer"))["code"] == "already_offered"
    await black.say("draw", action="accept")
    assert (await red.until(status="over"))["outcome"] == {"winner": None, "reason": "agreed"}


async def test_a_draw_can_be_declined(friends):
    red, black = await friends()
    await red.ask("draw", action="offer")
    await black.say("draw", action="decline")
    assert (await red.until(event="draw_declined"))["draw_offer"] is None


async def test_an_offer_outlives_its_makers_move_but_not_the_reply(friends):
    red, black = await friends()
    await red.ask("draw", action="offer")
    assert (await red.move("11-15"))["draw_offer"] == "red"
    await black.until(ply=1)
    assert (await black.move("22-18"))["draw_offer"] is None


async def test_an_online_rematch_needs_both_and_swaps_colours(friends):
    red, black = await friends(fen=RED_WINS_IN_ONE, ruleset="international")
    assert (await red.ask("rematch"))["code"] == "not_over"
    await red.move("15x22")
    for _ in range(2):
        assert (await red.ask("rematch"))["rematch"] is None
    await black.until(rematch_offer="red")
    following = (await black.ask("rematch"))["rematch"]
    assert (await black.ask("rematch"))["rematch"] == following
    state = (await red.person.open(following)).state
    assert (state["you"], state["ruleset"], state["fen"]) == (["black"], "international", RED_WINS_IN_ONE)
    assert state["series"] == {"game": 2, "red": 0, "black": 1}


async def test_a_rematch_against_the_ai_starts_at_once(person):
    player = person()
    socket = await player.open(await player.create(level="3"))
    await socket.ask("resign")
    state = (await player.open((await socket.ask("rematch"))["rematch"])).state
    assert (state["you"], state["players"]["red"]["level"], state["series"]["red"]) == (["black"], 3, 1)


async def test_a_cancelled_invitation_has_no_rematch(person):
    host = person()
    socket = await host.open(await host.create(mode="friend"))
    assert (await socket.ask("abort"))["outcome"] == {"winner": None, "reason": "aborted"}
    assert (await socket.ask("rematch"))["code"] == "no_opponent"


async def rematch_offered(friends):
    red, black = await friends()
    await red.ask("resign")
    await red.ask("rematch")
    await black.until(rematch_offer="red")
    return red, black


async def test_a_rematch_offer_can_be_withdrawn(friends):
    red, black = await rematch_offered(friends)
    await red.say("rematch", action="decline")
    await black.until(rematch_offer=None, event="rematch_withdrawn")
    state = await black.ask("rematch")
    assert (state["rematch_offer"], state["rematch"]) == ("black", None)


async def test_a_rematch_offer_lapses_with_its_makers_last_tab(friends):
    red, black = await rematch_offered(friends)
    other_tab = await red.person.open(red.match_id)
    await red.disconnect()
    assert (await black.ask("sync"))["rematch_offer"] == "red"
    await other_tab.disconnect()
    await black.until(rematch_offer=None, event="rematch_lapsed")


async def test_whoever_offers_a_rematch_sees_the_other_leave_and_come_back(friends):
    red, black = await rematch_offered(friends)
    await black.disconnect()
    assert (await red.settled())["rematch_offer"] == "red"
    assert not red.presence["black"]
    await black.person.open(red.match_id)
    await red.settled()
    assert red.presence["black"]
