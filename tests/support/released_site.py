"""A small site as a release left it, for the upgrade test.

To make one, check the release out into a folder of its own, and run:

    python -m tests.support.released_site CHECKOUT tests/data/releases/VERSION
"""

import asyncio
import json
import re
import sqlite3
import sys
import tempfile
from contextlib import closing
from datetime import UTC, date, datetime, timedelta
from pathlib import Path

from games.engine import Ruleset
from games.study.learn import puzzles
from tests.support.clients import Visitor, friend_game, play, signed_up
from tests.support.positions import random_game
from tests.support.servers import NewServer

SETTINGS = {"CROWNHEAD_SECRET_KEY": "the-upgrade-test-" * 3, "CROWNHEAD_RATE_LIMITS": "off"}
SHOT = "B:W17,21,22,23,24,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,9,10,11,12,15"
FAULTY_GAMES = """
[Event "Illegal"] 1. 11-15 23-19 2. 11-16 1-0
[Event "Missed capture"] 1. 11-15 22-18 2. 9-13 *
[Event "Bad position"] [FEN "B:W:B1"] *
[Event "Other game"] [GameType "20"] 1. 32-28 *
[Event "Bad variation"] 1. 11-15 (1. 11-19) 23-19 *
[Event "Flying kings"] [FEN "B:W18,32:BK4"] 1. 4x25 *
[Event "Problem"] [FEN "W:W22,26,30,31:B10,14,16,20"] 22-18 14x23 26x12 *
"""
_DAY = re.compile(r"(?<=')\d{4}-\d\d-\d\d(?=')")
_MOMENT = re.compile(r"(?<=')\d{4}-\d\d-\d\d \d\d:\d\d:\d\d(\.\d+)?(?=')")


def restore(folder, data_dir):
    """Gives the site's facts. Every date moves forward, as if the release had stopped a minute ago."""
    facts = json.loads((folder / "facts.json").read_text())
    now, stopped_at = datetime.now(UTC), datetime.fromisoformat(facts["stopped_at"])
    shift = now - stopped_at - timedelta(minutes=1)
    dump = (folder / "database.sql").read_text(encoding="utf-8")
    dump = _MOMENT.sub(lambda at: str(datetime.fromisoformat(at[0]) + shift), dump)
    dump = _DAY.sub(lambda day: str(date.fromisoformat(day[0]) + (now.date() - stopped_at.date())), dump)
    with closing(sqlite3.connect(data_dir / "crownhead.sqlite3")) as database:
        database.executescript(dump)
    return facts


async def _pair(*visitors):
    async def find(visitor):
        visitor.post("/find/")
        socket = await visitor.connect("/ws/find/")
        while (message := await socket.receive())["type"] != "paired":
            await socket.say("sync")
        return message["game"]

    match_id, _ = await asyncio.gather(*map(find, visitors))
    sockets = [await visitor.open(match_id) for visitor in visitors]
    return match_id, *sorted(sockets, key=lambda socket: socket.state["you"] != ["red"])


def review_of(visitor, match_id):
    while "verdicts" not in (review := json.loads(visitor.ask(f"/games/{match_id}/review/"))):
        pass
    return review


async def _learn(learner, rival):
    """A lesson, and a lost game whose review leaves a mistake to practise."""
    for step, move in enumerate(["10-15", "12-16", "15-19", "11-15"], start=1):
        learner.ask(f"/learn/moving/?step={step}", move=move)
    lost, *sockets = await friend_game(learner, rival, fen=SHOT)
    await play(sockets, ["12-16", "24-19", "15x24", "28x19x12"])
    await sockets[0].say("resign")
    await sockets[0].until(status="over")
    review_of(learner, lost)
    return lost


async def _use_version_2(first, second, guest):
    for visitor in (first, guest):
        visitor.post("/colours/", colours="books")

    slow, *sockets = await friend_game(first, second, clock="3d")
    await play(sockets, ["11-15"])
    await sockets[0].say("conditional", action="add", line="22-18 15x22", ply=1)
    await sockets[0].until(type="state")

    tournament = first.post("/tournaments/new/", name="Autumn league", clock="3d")
    second.post(f"/tournaments/{tournament}/join/")
    guest.post(f"/tournaments/{tournament}/join/", nickname="Zoë")
    first.post(f"/tournaments/{tournament}/next-round/")

    notes = '[Annotator "Zoë"]\n[Book "Lees"]\n1. 11-15! {The best start.} (1. 9-13 {The worst.}) 23-19 *'
    collection = second.post("/import/", name="Openings", text=notes)
    analysis = '[Event "Old Fourteenth"]\n1. 11-15 23-19 2. 8-11 {Now 22-17.} *'
    saved = json.loads(guest.ask("/library/save/", pdn=analysis, version="first"))["url"]
    faulty = guest.post("/import/", name="Misprints", text=FAULTY_GAMES)
    guest.ask(f"/import/{faulty}/7/exercise/", move="22-18")
    guest.ask(f"/import/{faulty}/7/exercise/", moves="22-18 14x23", move="26x19x12")
    return {
        "slow game": slow,
        "tournament": tournament,
        "collection": collection,
        "analysis": saved,
        "faulty import": faulty,
        "reviewed game": await _learn(guest, second),
    }


async def _use(server):
    first, second = await signed_up(server, "first"), await signed_up(server, "second")
    guest = Visitor(server.url)
    people = {"first": first, "second": second, "guest": guest}

    games = {}
    games["finished"], *sockets = await friend_game(first, second, rated="on")
    await play(sockets, random_game(0, 20).moves)
    await sockets[1].say("resign")
    ended = await sockets[0].until(status="over")
    for name, start in {
        "rated": friend_game(first, second, rated="on"),
        "clocked": friend_game(first, guest, clock="60+30"),
        "paired": _pair(second, guest),
    }.items():
        games[name], *sockets = await start
        await play(sockets, ["11-15", "23-19", "8-11", "22-17"])
    games["ai"] = await guest.create(level="1")
    socket = await guest.open(games["ai"])
    await socket.say("move", move="11-15", ply=0)
    await socket.until(ply=2)
    games["waiting"] = await first.create(mode="friend")

    puzzle = puzzles.of_ruleset(Ruleset.AMERICAN)[0]
    for turns in range(0, len(puzzle.solution), 2):
        guest.post(
            f"/puzzles/{puzzle.id}/", moves=" ".join(puzzle.solution[:turns]), move=puzzle.solution[turns]
        )
    return {
        "version 2": await _use_version_2(first, second, guest),
        "games": games,
        "ratings": {player["name"]: player["rating"] for player in ended["players"].values()},
        "import": guest.post("/import/", text='[Black "Soirée"]\n1. 9-13 22-18 2. 10-15 1-0'),
        "sessions": {name: visitor.session_key for name, visitor in people.items()},
    }


def _make(checkout, folder):
    with tempfile.TemporaryDirectory() as data_dir:
        command = (sys.executable, str(checkout / "manage.py"), "serve")
        with NewServer(Path(data_dir), command, **SETTINGS) as server:
            facts = asyncio.run(_use(server)) | {"stopped_at": datetime.now(UTC).isoformat()}
        with closing(sqlite3.connect(Path(data_dir) / "crownhead.sqlite3")) as database:
            dump = "\n".join(database.iterdump())
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "database.sql").write_text(dump + "\n", encoding="utf-8")
    (folder / "facts.json").write_text(json.dumps(facts, indent=2) + "\n")


if __name__ == "__main__":
    _make(*(Path(argument).resolve() for argument in sys.argv[1:]))
