"""A database made by each release migrates, and its visitors go on where they were.

Release 1 is commit 9087055, and release 2 is e2395f0.
"""

import json

import pytest

from tests.support import released_site
from tests.support.clients import Visitor, play
from tests.support.servers import ROOT, Server

pytestmark = pytest.mark.slow

RELEASES = sorted((ROOT / "tests/data/releases").iterdir())
OPENING = ["11-15", "23-19", "8-11", "22-17"]


@pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)
async def test_a_released_site_migrates_and_plays_on(tmp_path, release):
    facts = released_site.restore(release, tmp_path)
    with Server(tmp_path, **released_site.SETTINGS) as server:
        people = {name: Visitor(server.url) for name in facts["sessions"]}
        for name, visitor in people.items():
            visitor.resume(facts["sessions"][name])
        await check_records(facts, **people)
        if "version 2" in facts:
            await check_version_2(facts["version 2"], **people)
        await play_on(facts["games"], release.name, **people)
        assert "Traceback" not in server.log


async def check_records(facts, first, second, guest):
    ended = (await first.open(facts["games"]["finished"])).state
    assert (ended["you"], ended["ply"], ended["outcome"]["winner"]) == (["red"], 20, "red")
    for name, rating in facts["ratings"].items():
        assert str(rating) in guest.get(f"/players/{name}/")
    assert "1 in a row · 1 solved" in guest.get("/puzzles/")
    assert "New to checkers?" not in guest.get("/")
    imported = guest.get(f"/import/{facts['import']}/1/")
    assert "Soirée" in imported
    assert "10-15" in imported
    assert "1 game found" in guest.get(f"/import/{facts['import']}/?player=soiree&opening=Edinburgh")
    assert "1. 9-13 22-18 2. 10-15 1-0" in guest.get(f"/import/{facts['import']}/pdn/")
    assert '"total": 1' in guest.get("/analysis/explorer/?source=rated")


async def check_version_2(facts, first, second, guest):
    slow = await second.open(facts["slow game"])
    await slow.say("move", move="22-18", ply=1)
    assert (await slow.until(ply=3))["moves"] == ["11-15", "22-18", "15x22"]

    standings = json.loads(guest.get(f"/tournaments/{facts['tournament']}/standings.json"))
    [pairing] = standings["pairings"]
    assert {pairing["red"], pairing["black"]} == {"second", "Zoë"}
    assert (await guest.open(pairing["game"])).state["you"]

    notes = " ".join(second.get(f"/import/{facts['collection']}/pdn/").split())
    for kept in ('[Annotator "Zoë"]', '[Book "Lees"]', "11-15! {The best start.} (1. 9-13 {The worst.})"):
        assert kept in notes
    assert "{Now 22-17.}" in guest.get(f"{facts['analysis']}pdn/")
    guest.ask(f"{facts['analysis']}save/", pdn="1. 11-15 {Later.} *", version="later-1", replaces="first")
    assert "{Later.}" in guest.get(f"{facts['analysis']}pdn/")


async def play_on(games, version, first, second, guest):
    rated = [await visitor.open(games["rated"]) for visitor in (first, second)]
    assert (rated[0].state["moves"], rated[0].state["source"]) == (OPENING, "invitation")
    assert rated[0].state["expires_in"] > 23 * 3_600_000
    await play(rated, ["4-8", "17-13", "15-18", "24-20", "11-15", "28-24"], first_ply=4)
    await rated[0].say("resign")
    assert (await rated[1].until(status="over"))["players"]["black"]["rating_change"] > 0

    clocked = [await visitor.open(games["clocked"]) for visitor in (first, guest)]
    assert clocked[0].state["clock_running"] == "red"
    # This takes back a move that was made before the upgrade.
    await clocked[1].say("takeback", action="offer")
    await clocked[0].until(takeback_offer="black")
    await clocked[0].say("takeback", action="accept")
    for socket in clocked:
        assert 59 * 60_000 < (await socket.until(ply=3))["clock"]["black"] <= 60 * 60_000
    await play(clocked, ["22-18"], first_ply=3)

    paired = [await visitor.open(games["paired"]) for visitor in (second, guest)]
    # In version 1 it began with no limit on thinking.
    assert (paired[1].state["presence"]["claim_in"] is None) == (version == "1")
    await play(sorted(paired, key=lambda socket: socket.state["you"] != ["red"]), ["4-8"], first_ply=4)

    against_ai = await guest.open(games["ai"])
    await against_ai.say("move", move=against_ai.state["legal"][0], ply=2)
    await against_ai.until(ply=4)

    host = await first.open(games["waiting"])
    guest.post("/join/", code=host.state["code"])
    await host.until(status="playing")
