import pytest

from games.ai import coach
from games.engine import Game
from games.play import ai_health, assists, store
from games.workers import database
from tests.support import cast
from tests.support.coaching import AMERICAN_CASES, NATIONAL_CASES, TRAP


@pytest.mark.parametrize(("fen", "move", "line"), AMERICAN_CASES)
def test_only_a_needless_loss_is_stopped(fen, move, line):
    state = Game("american", "tournament", fen).state
    gain = coach.punishment(state, state.find_move(move))
    assert (gain and " ".join(map(str, gain.line))) == line


@pytest.mark.parametrize(
    ("costs", "is_stopped"),
    [
        ([20, 20], True),
        ([19, 19], False),
        ([60, 5, 40], True),
        ([5, 60, 40], True),
        ([60, 5, 5], False),
        ([5, 60, 5], False),
    ],
)
def test_two_of_three_searches_must_find_the_move_worse(monkeypatch, costs, is_stopped):
    found = iter(costs)
    monkeypatch.setattr(coach, "_cost", lambda *_: next(found))
    state = Game(fen="B:W21,K27:B2,5,13,14").state
    assert bool(coach.punishment(state, state.find_move("14-17"))) == is_stopped


@pytest.mark.parametrize(("ruleset", "fen", "move", "line"), NATIONAL_CASES)
def test_the_coach_knows_what_each_game_can_capture(ruleset, fen, move, line):
    state = Game(ruleset, fen=fen).state
    gain = coach.punishment(state, state.find_move(move))
    assert (gain and " ".join(map(str, gain.line))) == line


@pytest.mark.django_db(transaction=True)
async def test_a_warning_stops_the_move_until_it_is_sent_plain(person):
    player = person()
    socket = await player.open(await player.create(fen=TRAP))
    await socket.say("move", move="7-10", ply=0, coach=True)
    warning = await socket.until(type="coach")
    assert warning == {
        "type": "coach",
        "move": "7-10",
        "ply": 0,
        "line": ["22-18", "14x23", "26x19x12"],
        "lost": 1,
    }
    assert (await socket.ask("sync"))["moves"] == []
    await socket.say("move", move="7-10", ply=0)
    assert (await socket.until(ply=1))["moves"] == ["7-10"]


@pytest.mark.django_db(transaction=True)
async def test_only_a_warning_makes_a_game_assisted(person):
    player = person()
    match_id = await player.create()
    socket = await player.open(match_id)
    await socket.say("move", move="9-13", ply=0, coach=True)
    assert not (await socket.until(ply=2))["assisted"]

    match_id = await database.run(opened, await player.create())
    socket = await player.open(match_id)
    await socket.say("move", move="12-16", ply=2, coach=True)
    await socket.until(type="coach")
    assert (await socket.ask("sync"))["assisted"]


def opened(match_id):
    return cast.play_moves(match_id, "11-15 23-19").id


@pytest.mark.django_db(transaction=True)
async def test_a_coached_move_is_refused_like_any_other(person, friends):
    player = person()
    socket = await player.open(await player.create(fen=TRAP))
    assert (await socket.ask("move", move="7-12", ply=0, coach=True))["code"] == "illegal_move"
    assert (await socket.ask("move", move="7-10", ply=2, coach=True))["code"] == "stale_move"
    red, _ = await friends()
    assert (await red.ask("move", move="11-15", ply=0, coach=True))["code"] == "not_allowed"


@pytest.mark.django_db(transaction=True)
async def test_a_move_is_not_held_up_while_the_ai_is_down(person, monkeypatch):
    player = person()
    socket = await player.open(await player.create(fen=TRAP))
    monkeypatch.setattr(ai_health, "is_down", lambda: True)
    await socket.say("move", move="7-10", ply=0, coach=True)
    assert (await socket.until(ply=1))["moves"] == ["7-10"]


@pytest.mark.django_db
def test_the_coach_starts_on_only_in_a_first_game_at_level_1():
    def starts_on(level):
        return assists.starts_with_coach(store.load(cast.ai_game(level=level)), cast.HOST)

    assert (starts_on(1), starts_on(2)) == (True, False)
    cast.play_then_resign(cast.ai_game(), cast.HOST, turns=4)
    assert not starts_on(1)
