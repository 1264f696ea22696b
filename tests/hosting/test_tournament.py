"""A Swiss of 32 guests over real sockets, from one address with the limits on, while a server is killed."""

import asyncio
import json
import random
from collections import Counter
from contextlib import ExitStack
from http.client import HTTPException
from itertools import count

import pytest
from websockets.exceptions import WebSocketException

from games.engine import pdn
from tests.support import services
from tests.support.clients import Visitor, signed_up
from tests.support.servers import Server

pytestmark = pytest.mark.slow

PLAYERS, ROUNDS = 32, 5
LOST_CONNECTION = (OSError, WebSocketException, HTTPException)


class Room:
    def __init__(self, servers):
        self.servers = servers
        # What the players were told: each game's winner, and its number of moves.
        self.told = {}
        # Each game and side whose connection was cut as the game ended.
        self.cut_off = set()

    async def until_it_works(self, first, attempt):
        """After each failure it tries the next server."""
        for number in count(first):
            try:
                return await attempt(self.servers[number % len(self.servers)].url)
            except TimeoutError:
                raise  # It is an OSError too, but a server that stays silent is at fault.
            except LOST_CONNECTION:
                await asyncio.sleep(0.3)
        return None

    async def take_part(self, visitor, number):
        """Goes wherever the tournament's socket says, and reconnects to that game, as the page does."""
        state = {"status": "open", "game": None}

        async def follow(url):
            socket = await visitor.connect(f"/ws/tournaments/{self.id}/", url)
            async with socket.connection:
                while state["status"] != "finished":
                    if state["game"]:
                        await self.play(await visitor.open(state["game"], url), state["game"])
                    state.update(await socket.until(type="tournament"))

        await self.until_it_works(number, follow)

    async def play(self, socket, match_id):
        """A few moves, and then a resignation or a draw. The game's id decides which."""
        rng = random.Random(match_id)
        length, is_draw, is_cut = rng.randint(4, 9), rng.random() < 0.25, rng.random() < 0.25
        while (state := socket.state)["status"] != "over":
            if state["draw_offer"]:
                if state["draw_offer"] not in state["you"]:
                    await socket.say("draw", action="accept")
            elif state["turn"] in state["you"]:
                await asyncio.sleep(rng.random() / 5)
                if state["ply"] < length:
                    await socket.say("move", move=rng.choice(state["legal"]), ply=state["ply"])
                else:
                    await (socket.say("draw", action="offer") if is_draw else socket.say("resign"))
            while (await socket.until(type="state"))["version"] == state["version"]:
                pass
        await socket.connection.close()
        # A kill seldom falls between storing a result and sending it, so some games lose that message anyway.
        if is_cut and (seat := (match_id, *state["you"])) not in self.cut_off:
            self.cut_off.add(seat)
            raise ConnectionResetError
        self.told[match_id] = (state["outcome"]["winner"], state["ply"])

    async def request(self, visitor, method, path, first=0, **form):
        async def attempt(url):
            visitor.url = url
            return await asyncio.to_thread(getattr(visitor, method), f"/tournaments/{self.id}/{path}", **form)

        return await self.until_it_works(first, attempt)

    async def standings(self):
        return json.loads(await self.request(Visitor(""), "get", "standings.json"))

    async def restart_first_server(self):
        self.servers[0].kill()
        await asyncio.to_thread(self.servers[0].start)

    async def until_told(self, games):
        while len(self.told) < games:
            await asyncio.sleep(0.01)


async def run_evening(room):
    organisers = [await signed_up(room.servers[0], "olga"), Visitor(room.servers[-1].url)]
    await asyncio.to_thread(organisers[1].post, "/accounts/login/", login="olga", password="two-for-one-shot")
    form = {
        "name": "Evening",
        "format": "swiss",
        "rounds": str(ROUNDS),
        "ruleset": "american",
        "clock": "5+3",
    }
    room.id = await asyncio.to_thread(organisers[0].post, "/tournaments/new/", **form)
    guests = [Visitor("") for _ in range(PLAYERS)]
    await asyncio.gather(
        *(room.request(one, "post", "join/", n, nickname=f"P{n}") for n, one in enumerate(guests))
    )
    async with asyncio.TaskGroup() as group:
        for number, guest in enumerate(guests):
            group.create_task(room.take_part(guest, number))
        for done in range(ROUNDS):
            # From two browsers at once, and again whenever a reply is lost.
            presses = asyncio.gather(
                *(
                    room.request(one, "post", "next-round/", n, after=str(done))
                    for n, one in enumerate(organisers)
                )
            )
            if done == 3:
                await asyncio.sleep(0.03)
                await room.restart_first_server()
            await presses
            if done == 1:
                await room.until_told(16 * done + 6)
                await room.restart_first_server()
            await room.until_told(16 * (done + 1))


@pytest.mark.parametrize("site", ["sqlite", "two servers"])
async def test_no_result_is_lost_and_nobody_is_paired_twice(site, tmp_path, request):
    settings = {}
    if site != "sqlite":
        settings = services.shared_settings(*map(request.getfixturevalue, ("postgresql", "redis")))
    with ExitStack() as stack:
        names = "ab" if settings else "a"
        room = Room([stack.enter_context(Server(tmp_path / name, **settings)) for name in names])
        async with asyncio.timeout(400):
            await run_evening(room)
            data = await room.standings()
            records = pdn.read((await room.request(Visitor(""), "get", "games.pdn")).encode())
    assert [server.log for server in room.servers if "Traceback" in server.log] == []

    games = data["pairings"]
    assert (data["status"], data["round"], len(games)) == ("finished", ROUNDS, 16 * ROUNDS)
    assert len({frozenset((game["red"], game["black"])) for game in games}) == len(games)
    assert len({(game["round"], game[side]) for game in games for side in ("red", "black")}) == 2 * len(games)
    assert {game["game"] for game in games} == room.told.keys()
    points, reds = Counter(), Counter(game["red"] for game in games)
    for game, record in zip(games, records, strict=True):
        winner, turns = room.told[game["game"]]
        assert len(record.moves) == turns
        for side in ("red", "black"):
            points[game[side]] += 0.5 if winner is None else winner == side
    assert {row["name"]: row["points"] for row in data["standings"]} == points
    assert set(reds.values()) <= {2, 3}
