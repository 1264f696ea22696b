"""Plays games and brings in newcomers while servers are killed, and audits what is stored afterwards."""

import asyncio
import json
import random
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from games.engine import Game
from tests.support import newcomers, services
from tests.support.clients import DROPPED, Message, Socket, Visitor
from tests.support.servers import Server, manage

ACCOUNTS = 6
NEWCOMERS_AT_ONCE = 4


@dataclass
class Client:
    """A player who, like the page, reconnects when dropped, and otherwise only listens."""

    match_id: str
    visitor: Visitor
    state: Message = field(default_factory=dict)
    acknowledged: set[tuple[str, ...]] = field(default_factory=set)


class Run:
    def __init__(self, servers: Sequence[Server], seed: int) -> None:
        self.servers, self.seed, self.rng = servers, seed, random.Random(seed)
        self.clients: list[Client] = []
        self.is_playing = True
        self.newcomers: list[newcomers.Newcomer] = []
        self.cut_short: Counter[str] = Counter()

    async def keep_arriving(self, organiser: Visitor) -> None:
        while self.is_playing:
            name = f"newcomer{len(self.newcomers)}"
            rng = random.Random(f"{self.seed} {name}")
            self.newcomers.append(
                newcomers.Newcomer(name, Visitor(rng.choice(self.servers).url), rng, self.cut_short)
            )
            await self.newcomers[-1].visit(organiser)

    async def keep_playing(self, number: int, accounts: list[Visitor]) -> None:
        """One game after another: rated between two accounts, and for every fifth number against the AI."""
        rng = random.Random(f"{self.seed} {number}")
        while self.is_playing:
            players = rng.sample(accounts, 1 if number % 5 == 4 else 2)
            try:
                match_id = await self.start_game(*players)
            except DROPPED:
                await asyncio.sleep(0.5)
                continue
            clients = [Client(match_id, visitor) for visitor in players]
            self.clients += clients
            await asyncio.gather(*(self.play(client, random.Random(rng.random())) for client in clients))

    async def start_game(self, host: Visitor, friend: Visitor | None = None) -> str:
        if friend is None:
            return await host.create(level="1", rated="on")
        match_id = await host.create(mode="friend", rated="on", clock="30+0")
        socket = await host.open(match_id)
        await socket.connection.close()
        await asyncio.to_thread(friend.post, "/join/", code=socket.state["code"])
        return match_id

    async def play(self, client: Client, rng: random.Random) -> None:
        while client.state.get("status") != "over":
            with suppress(*DROPPED):
                socket = await client.visitor.open(client.match_id, url=rng.choice(self.servers).url)
                async with socket.connection:
                    await self.follow(client, socket, rng)
            await asyncio.sleep(0.3)

    async def follow(self, client: Client, socket: Socket, rng: random.Random) -> None:
        message = socket.state
        while True:
            if message["type"] == "state" and message["version"] >= client.state.get("version", 0):
                client.state = message
                client.acknowledged.add(tuple(message["moves"]))
            state = client.state
            if state["status"] == "over":
                return
            if self.is_playing and state["turn"] in state["you"] and message["type"] != "presence":
                await asyncio.sleep(rng.uniform(0.02, 0.3))
                await socket.say("move", move=rng.choice(state["legal"]), ply=state["ply"])
            # A refused copy of a move needs no answer; one that could not be saved is tried again.
            while (message := await socket.receive()).get("code") in ("stale_move", "game_over"):
                pass

    async def inject_faults(self, kills: int, backends: Sequence[services.Service]) -> None:
        for number in range(kills):
            await self.until_answered(self.rng.randint(1, 12))
            await asyncio.sleep(self.rng.uniform(0, 0.5))
            victim = self.rng.choice(self.servers)
            victim.kill()
            await asyncio.to_thread(victim.start)
            if backends and number % 3 == 0:
                await asyncio.sleep(1)
                backend = backends[number // 3 % len(backends)]
                await asyncio.to_thread(backend.stop)
                await asyncio.sleep(self.rng.uniform(0.5, 2))
                await asyncio.to_thread(backend.start)

    async def go(self, games: int, kills: int, backends: Sequence[services.Service]) -> dict[str, Any]:
        asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(games + NEWCOMERS_AT_ONCE + 1))
        accounts = [Visitor(self.servers[number % len(self.servers)].url) for number in range(ACCOUNTS)]
        for number, visitor in enumerate(accounts):
            passwords = dict.fromkeys(("password1", "password2"), "two-for-one-shot")
            await asyncio.to_thread(
                visitor.post, "/accounts/signup/", username=f"player{number}", **passwords
            )
        loops = [asyncio.create_task(self.keep_playing(number, accounts)) for number in range(games)]
        async with asyncio.timeout(300):
            while len({client.match_id for client in self.clients}) < games:
                await asyncio.sleep(0.1)
            await self.until_a_game_ends()
        async with asyncio.TaskGroup() as arrivals:
            for _ in range(NEWCOMERS_AT_ONCE):
                arrivals.create_task(self.keep_arriving(accounts[0]))
            await self.inject_faults(kills, backends)
            self.is_playing = False
        # The jobs may still be reading imports, and deleting.
        for _ in range(20):
            await asyncio.sleep(3)
            findings = self.audit(await asyncio.to_thread(self.dump))
            if not any(findings[name] for name in ("behind", "missing", "extra")):
                break
        for loop in loops:
            if loop.done():
                loop.result()
            loop.cancel()
        return findings

    async def until_answered(self, requests: int) -> None:
        """Kills by the clock could come faster than a password is hashed, and nobody would get past that."""
        goal = sum(one.answers for one in self.newcomers) + requests
        async with asyncio.timeout(300):
            while sum(one.answers for one in self.newcomers) < goal:
                await asyncio.sleep(0.02)

    async def until_a_game_ends(self) -> None:
        """So that the faults fall on endings and ratings as well as on moves."""
        while not any(client.state.get("status") == "over" for client in self.clients):
            await asyncio.sleep(0.1)

    def dump(self) -> dict[str, dict[Any, Message]]:
        site = self.servers[0]
        names = ("games.match", "games.seat", "accounts.result", "accounts.rating", *newcomers.TABLES)
        rows = json.loads(manage(site.data_dir, "dumpdata", "--all", *names, **site.settings).stdout)
        return {name: {row["pk"]: row["fields"] for row in rows if row["model"] == name} for name in names}

    def audit(self, stored: dict[str, dict[Any, Message]]) -> dict[str, Any]:
        matches, results = stored["games.match"], stored["accounts.result"].values()
        moves = {match_id: tuple(match["moves"].split()) for match_id, match in matches.items()}
        finished = {match_id for match_id, match in matches.items() if match["reason"] not in ("", "aborted")}
        owed = Counter(
            (seat["match"], seat["user"])
            for seat in stored["games.seat"].values()
            if seat["user"] and seat["match"] in finished
        )
        counted = Counter((result["match_id"], result["user"]) for result in results)
        on_ladder = sum(
            rating["wins"] + rating["draws"] + rating["losses"]
            for rating in stored["accounts.rating"].values()
        )
        played = {client.match_id for client in self.clients}
        missing, extra = newcomers.audit(self.newcomers, stored)
        return {
            "games": len(played),
            "finished": len(played & finished),
            "moves": sum(len(moves[match_id]) for match_id in played),
            "newcomers": len(self.newcomers),
            "their requests cut short": dict(self.cut_short),
            "missing": missing.total(),
            "extra": extra.total(),
            "examples of them": [*missing][:5] + [*extra][:5],
            "lost": sum(
                moves[one.match_id][: len(seen)] != seen for one in self.clients for seen in one.acknowledged
            ),
            "illegal": sum(not _replays(matches[match_id]) for match_id in played),
            "miscounted": ((owed - counted) + (counted - owed)).total()
            + abs(on_ladder - sum(not result["unrated_because"] for result in results)),
            "behind": sum(
                one.state.get("version") != matches[one.match_id]["version"] for one in self.clients
            ),
        }


def _replays(match: Message) -> bool:
    game = Game(match["ruleset"], match["draws"], match["start_fen"])
    with suppress(ValueError):
        for move in match["moves"].split():
            game.play(move)
        return (game.fen, game.outcome.reason if game.outcome else "") == (match["fen"], match["reason"])
    return False


def run(folder: Path, games: int, kills: int, seed: int, *, scale: bool) -> dict[str, Any]:
    with ExitStack() as stack:
        backends: list[services.Service] = []
        settings = {"CROWNHEAD_RATE_LIMITS": "off"}
        if scale:
            database, broker = (
                stack.enter_context(services.PostgreSQL()),
                stack.enter_context(services.Redis()),
            )
            backends, settings = [broker, database], settings | services.shared_settings(database, broker)
        servers = [
            stack.enter_context(Server(folder / str(number), **settings)) for number in range(1 + scale)
        ]
        findings = asyncio.run(Run(servers, seed).go(games, kills, backends))
        return findings | {"unclean exits": sum(server.stop() != 0 for server in servers)}


FAILURES = ("lost", "illegal", "miscounted", "behind", "missing", "extra", "unclean exits")
