import asyncio

import pytest

from games.consumers import pairing as consumer
from games.lobby import seeks, waiting
from games.models import Match, Seek
from games.play import deadlines, store
from tests.support import cast
from tests.support.sockets import WAIT
from tests.support.threads import at_once


@pytest.fixture
def look(person, monkeypatch):
    monkeypatch.setattr(consumer, "PAUSE_SECONDS", 0.01)

    async def start(who=None, **wish):
        who = who or person()
        socket = who.socket("/ws" + (await who.http.post("/find/", wish)).url)
        assert (await socket.connect(WAIT))[0]
        socket.person, socket.first = who, await socket.next()
        return socket

    return start


async def test_of_three_at_once_two_are_paired_and_one_waits(look, wait):
    sockets = await asyncio.gather(*(look(clock="3+2") for _ in range(3)))
    await wait(1)
    answers = await asyncio.gather(*(socket.ask("sync") for socket in sockets))
    match = await Match.objects.aget()
    assert sorted(answer.get("game", "") for answer in answers) == ["", match.id, match.id]
    assert [answer["others"] for answer in answers if answer["type"] == "looking"] == [0]
    tables = [await socket.person.open(match.id) for socket in sockets]
    assert sorted(table.state["you"] for table in tables) == [[], ["black"], ["red"]]
    assert (tables[0].state["status"], tables[0].state["time_control"]) == ("playing", "3+2")


async def test_different_wishes_are_counted_but_not_paired(look, wait):
    first, second = await look(clock="3+2"), await look(ruleset="international")
    assert (first.first["others"], second.first["others"]) == (0, 1)
    await wait(1)
    answer = await first.ask("sync")
    assert answer["wishes"] == [
        {"ruleset": "international", "time_control": "", "kind": "live", "rated": False, "looking": 1}
    ]


async def test_a_national_game_pairs_only_with_itself_and_has_its_own_draws(look, wait):
    sockets = [await look(ruleset=ruleset) for ruleset in ("russian", "brazilian", "russian")]
    await wait(1)
    assert [(await socket.ask("sync"))["type"] for socket in sockets] == ["paired", "looking", "paired"]
    match = await Match.objects.aget()
    assert (match.ruleset, match.draws) == ("russian", "tournament")


async def test_a_visitor_is_never_paired_with_their_own_other_tab(look, wait):
    first = await look()
    second = await look(first.person)
    await wait(1)
    assert (await first.ask("sync"))["code"] == "replaced"
    await first.disconnect()
    assert await second.ask("sync") == {"type": "looking", "others": 0, "wishes": []}


@pytest.mark.parametrize("closes", [True, False], ids=["closed", "silent"])
async def test_nobody_is_paired_with_a_page_that_is_gone(look, wait, closes):
    gone, stayed = await look(), await look()
    if closes:
        await gone.disconnect()
    await wait(1 if closes else 3)
    assert (await stayed.ask("sync"))["others"] == 0


async def test_looking_again_leads_back_to_the_fresh_game(look, wait):
    first, _, _ = await look(), await look(), await look()
    await wait(1)
    game = (await first.ask("sync"))["game"]
    assert (await look(first.person)).first == {"type": "paired", "game": game}


async def test_a_bad_wish_is_refused(person):
    socket = person().socket("/ws/find/?clock=forever")
    await socket.connect(WAIT)
    assert (await socket.next())[
        "message"
    ] == "A clock is minutes+seconds, like 5+3, or days a move, like 3d."


def seek(visitors, time, **wish):
    for visitor in visitors:
        seeks.begin(visitor, cast.terms(**wish), "socket")
    time.pass_while_up(1)
    return [lambda visitor=visitor: seeks.poll(visitor, "live", "socket").match_id for visitor in visitors]


def test_the_nearest_rating_is_chosen(db, time):
    players = [
        cast.account(name, rating)
        for name, rating in (("ada", 1800), ("bob", 1400), ("cyd", 1950), ("dot", 1600))
    ]
    match = store.load(seek(players, time, rated=True)[0]())
    assert match.rated
    assert {seat.user.username for seat in match.seat.values()} == {"ada", "cyd"}


def test_many_servers_pair_nobody_twice_and_colours_vary(transactional_db, time):
    first_was_red = set()
    for round_ in range(25):
        guests = [cast.Visitor(guest=f"{round_}-{number}") for number in range(3)]
        found = [match_id for match_id in at_once(*seek(guests, time)) if match_id]
        assert len(found) == 2
        assert found[0] == found[1]
        seats = store.load(found[0]).seat
        first_was_red.add(seats["red"].guest < seats["black"].guest)
        Seek.objects.all().delete()
    assert first_was_red == {True, False}


def test_a_paired_game_that_nobody_starts_is_aborted(db, time):
    match_id = seek([cast.HOST, cast.FRIEND], time)[0]()
    time.pass_while_up(121)
    assert deadlines.due() == [match_id]
    deadlines.enforce(match_id)
    assert store.load(match_id).reason == "aborted"


async def test_looking_again_does_not_return_to_a_stranger_who_left(look, wait):
    first, second = await look(), await look()
    await wait(1)
    game = (await first.ask("sync"))["game"]
    for socket in (second, first):
        await (await socket.person.open(game)).disconnect()
    assert (await look(first.person)).first["type"] == "looking"


async def test_looking_for_something_else_does_not_return_to_the_fresh_game(look, wait):
    first, _ = await look(), await look()
    await wait(1)
    assert (await first.ask("sync"))["type"] == "paired"
    assert (await look(first.person, clock="3+2")).first["type"] == "looking"


@pytest.mark.parametrize("taker", ["guest", "account"])
def test_a_guest_and_an_account_can_each_take_up_the_others_search(db, time, taker):
    visitors = {"guest": cast.HOST, "account": cast.account("ada")}
    defaults = {"guest": cast.terms(), "account": cast.terms(rated=True)}
    for who, visitor in visitors.items():
        seeks.begin(visitor, defaults[who], "socket")
    time.pass_while_up(2)
    for visitor in visitors.values():
        assert seeks.poll(visitor, "live", "socket").match_id is None
    (seen,) = waiting.report(seeks.poll(visitors[taker], "live", "socket"))["wishes"]

    taken_up = cast.terms(rated=seen["rated"])
    seeks.begin(visitors[taker], taken_up, "socket")
    time.pass_while_up(1)
    match = store.load(seeks.poll(visitors[taker], "live", "socket").match_id)
    assert {seat.owner for seat in match.seat.values()} == set(visitors.values())
    assert (match.rated, match.guest_made_casual) == (False, taker == "guest")


def test_a_guest_does_not_come_between_two_accounts(db, time):
    guest, first, second = seek([cast.HOST, cast.account("ada"), cast.account("bob")], time, rated=True)
    assert guest() is None
    match_id = first()
    assert (second(), store.load(match_id).rated) == (match_id, True)
