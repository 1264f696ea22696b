"""Guests who play, import, save, delete and sign up while servers are killed, and the audit of their work."""

import asyncio
import json
import random
import secrets
from collections import Counter
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass, field
from functools import partial
from typing import Any, TypeVar
from urllib.error import HTTPError, URLError

from tests.support.clients import DROPPED, Message, Visitor
from tests.support.positions import random_game

Answer = TypeVar("Answer")
Tables = dict[str, dict[Any, Message]]
Things = Counter[tuple[Any, ...]]

TABLES = (
    "accounts.user",
    "study.collection",
    "study.importedgame",
    "tournaments.tournament",
    "tournaments.entry",
)
PASSWORD = "two-for-one-shot"
_GAMES = [[str(move) for move in random_game(seed, 12).moves] for seed in range(20)]


@dataclass
class Newcomer:
    """Like a person, they send a form again when its reply is lost. The fields say what was acknowledged."""

    name: str
    browser: Visitor
    rng: random.Random
    # The requests that a kill cut short, by kind.
    cut_short: Counter[str]
    games: set[str] = field(default_factory=set)
    # The moves of each game, by the name of its collection.
    collections: dict[str, list[str]] = field(default_factory=dict)
    has_account: bool = False
    answers: int = 0

    async def visit(self, organiser: Visitor) -> None:
        await self._until_answered("pages", partial(asyncio.to_thread, self.browser.get, "/"))
        for _ in range(self.rng.choice([1, 1, 2, 3, 25])):
            await self._play()
        await self._delete_a_game(await self._import("import", self.rng.choice([3, 40, 400, 1200])))
        await self._save()
        doomed = await self._import("deleted", self.rng.choice([3, 400]))
        await self._post("deletions", f"/import/{doomed}/delete/")
        del self.collections[f"{self.name} deleted"]
        event = await self._post("tournaments", "/tournaments/new/", organiser, name=self.name, clock="5+3")
        await self._post("tournaments", f"/tournaments/{event}/join/", nickname=f"Nick {self.name}")
        await self._sign_up()
        if self.rng.random() < 1 / 3:
            await self._post("deletions", "/accounts/delete/", password=PASSWORD)
            self.has_account, self.games, self.collections = False, set(), {}

    async def _play(self) -> None:
        match_id = await self._post("games", "/games/new/", level="1", move="11-15")
        self.games.add(match_id)

        async def resign() -> None:
            socket = await self.browser.open(match_id)
            async with socket.connection:
                if socket.state["status"] != "over":
                    await socket.say("resign")
                    await socket.until(status="over")

        if self.rng.random() < 0.9:
            await self._until_answered("games", resign)

    async def _import(self, purpose: str, count: int) -> str:
        name, games = f"{self.name} {purpose}", [" ".join(self.rng.choice(_GAMES)) for _ in range(count)]
        text = "".join(f'[Event "{number}"]\n{moves} *\n\n' for number, moves in enumerate(games))
        collection = await self._post("imports", "/import/", name=name, text=text)
        self.collections[name] = games
        return collection

    async def _delete_a_game(self, collection: str) -> None:
        await self._post("deletions", f"/import/{collection}/2/delete/")
        del self.collections[f"{self.name} import"][1]

    async def _save(self) -> None:
        """Each try has one move more or fewer than the last, as the analysis goes on after a lost answer."""
        name, line, draft = f"{self.name} saved", self.rng.choice(_GAMES), secrets.token_hex(6)
        path, revision = "/library/save/", 0

        async def save() -> Message:
            nonlocal revision
            revision += 1
            moves = " ".join(line[: 1 + revision % len(line)])
            self.collections[name] = [moves]
            form = {"pdn": f"{moves} *", "version": f"{draft}-{revision}", "name": name}
            answer: Message = json.loads(await asyncio.to_thread(self.browser.ask, path, **form))
            return answer

        path = (await self._until_answered("saves", save))["url"] + "save/"
        for _ in range(5):
            await self._until_answered("saves", save)

    async def _sign_up(self) -> None:
        """After a lost reply, half of them send the form again, and half try signing in first."""
        form = {"username": self.name, "password1": PASSWORD, "password2": PASSWORD, "form_id": self.name}
        signs_in_first, tries = self.rng.random() < 0.5, 0

        def send() -> None:
            nonlocal tries
            tries += 1
            if tries > 1 and signs_in_first:
                self.browser.post("/accounts/login/", login=self.name, password=PASSWORD)
                if f"/players/{self.name}/" in self.browser.get("/join/"):
                    return
            self.browser.post("/accounts/signup/", **form)

        await self._until_answered("sign-ups", partial(asyncio.to_thread, send))
        self.has_account = True

    async def _post(self, kind: str, path: str, sender: Visitor | None = None, /, **form: str) -> str:
        post = partial((sender or self.browser).post, path, form_id=secrets.token_hex(8), **form)
        return await self._until_answered(kind, partial(asyncio.to_thread, post))

    async def _until_answered(self, kind: str, request: Callable[[], Awaitable[Answer]]) -> Answer:
        """A refusal is raised, and ends the run, unless it asks them to try again."""
        while True:
            try:
                answer = await request()
            except DROPPED as error:
                if not isinstance(error, HTTPError) or error.code >= 500:
                    cause = error.reason if isinstance(error, URLError) else error
                    self.cut_short[kind] += not isinstance(cause, ConnectionRefusedError)
                elif "Retry-After" not in error.headers:
                    error.add_note(f"{self.name}: {error.url}\n{error.read().decode()[-3000:]}")
                    raise
            else:
                self.answers += 1
                return answer
            await asyncio.sleep(0.2)


def audit(newcomers: Iterable[Newcomer], stored: Tables) -> tuple[Things, Things]:
    """Their things that are missing, and those that are there and should not be."""
    expected: Things = Counter()
    for one in newcomers:
        expected[one.name, "tournament"] += 1
        if one.has_account:
            expected.update([(one.name, "account"), (one.name, "place", one.name)])
        expected.update((one.name, "game", match_id) for match_id in one.games)
        for name, games in one.collections.items():
            expected[one.name, "collection", name] += 1
            expected.update((one.name, name, moves) for moves in games)
    found = _belongings(stored)
    return expected - found, found - expected


def _belongings(stored: Tables) -> Things:
    """By owner. What has none, such as a guest's, is listed under None."""
    names = {key: user["username"] for key, user in stored["accounts.user"].items()}
    collections, tournaments = stored["study.collection"], stored["tournaments.tournament"]
    rows: list[tuple[Any, ...]] = [(name, "account") for name in names.values()]
    rows += [(tournament["name"], "tournament") for tournament in tournaments.values()]
    for entry in stored["tournaments.entry"].values():
        rows.append((names.get(entry["user"]), "place", tournaments[entry["tournament"]]["name"]))
    for seat in stored["games.seat"].values():
        if seat["user"] or seat["guest"]:
            rows.append((names.get(seat["user"]), "game", seat["match"]))
    rows += [(names.get(one["user"]), "collection", one["name"]) for one in collections.values()]
    for game in stored["study.importedgame"].values():
        collection = collections[game["collection"]]
        rows.append((names.get(collection["user"]), collection["name"], game["moves"]))
    return Counter(row for row in rows if not (row[0] or "").startswith("player"))
