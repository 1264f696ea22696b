import asyncio
import threading
from datetime import timedelta

from django.utils import timezone

from games import jobs
from games.ai import levels
from games.play import store
from games.workers import ai_turns, database
from tests.support import cast


async def test_the_ai_replies(person):
    player = person()
    socket = await player.open(await player.create(level="1"))
    await socket.move("11-15")
    assert (await socket.until(ply=2))["turn"] == "red"


async def test_the_ai_opens_as_red(person):
    player = person()
    socket = await player.open(await player.create(red="ai", black="human"))
    assert (await socket.until(ply=1))["you"] == ["black"]


async def test_undo_while_the_ai_thinks_lets_no_stale_reply_land(person, monkeypatch):
    thinking, may_answer = threading.Event(), threading.Event()
    asked = []

    def slow_move(state, level):
        asked.append(state.fen)
        thinking.set()
        may_answer.wait(20)
        return state.find_move("21-17" if len(asked) == 1 else "24-20")

    monkeypatch.setattr(levels, "move_for", slow_move)
    player = person()
    socket = await player.open(await player.create())
    await socket.move("11-15")
    await asyncio.to_thread(thinking.wait, 20)
    assert (await socket.ask("undo"))["moves"] == []
    await socket.move("12-16")
    may_answer.set()
    assert (await socket.until(ply=2))["moves"] == ["12-16", "24-20"]


async def test_undo_takes_back_the_reply_too(person):
    player = person()
    socket = await player.open(await player.create())
    assert (await socket.ask("undo"))["code"] == "nothing_to_undo"
    await socket.move("11-15")
    await socket.until(ply=2)
    state = await socket.ask("undo")
    assert (state["moves"], state["quiet"], state["assisted"]) == ([], 0, True)


async def test_a_hint_is_a_good_move_and_marks_the_game(person):
    player = person()
    socket = await player.open(await player.create())
    assert (await socket.ask("hint"))["assisted"]
    assert (await socket.until(type="hint"))["move"] in socket.state["legal"]


async def test_no_undo_or_hint_online(friends):
    red, _ = await friends()
    assert (await red.ask("hint"))["code"] == "not_allowed"
    assert (await red.ask("undo"))["code"] == "not_allowed"


async def test_the_ai_declines_an_early_draw_and_takes_a_late_one(person):
    player = person()
    early = await player.open(await player.create())
    await early.say("draw", action="offer")
    assert (await early.until(event="draw_declined"))["status"] == "playing"
    late = await player.open(await player.create(fen="B:WK32,K28:BK1,K2,K3"))
    await late.say("draw", action="offer")
    assert (await late.until(status="over"))["outcome"] == {"winner": None, "reason": "agreed"}


async def test_a_turn_that_nobody_watches_is_picked_up(person, wait):
    match_id = await database.run(cast.ai_game)
    match = await database.run(cast.play_moves, match_id, "11-15")
    assert match.deadline < timezone.now() + timedelta(seconds=10)
    await wait(10)
    await jobs.enforce_deadlines()
    await asyncio.gather(*ai_turns._thinking.values())
    assert (await database.run(store.load, match_id)).ply == 2
