"""A database made by each release migrates, and its visitors go on where they were.

Release 1 is commit 9087055, and release 2 is e2395f0.
"""

import hashlib
import html
import json
import re

import pytest

from tests.support import released_site
from tests.support.clients import Visitor, play
from tests.support.servers import ROOT, Server, manage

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
        if later := facts.get("version 2"):
            await check_cookies(server, facts)
            await check_version_2(later, **people)
            check_faulty_import(later["faulty import"], people["guest"])
            check_progress(later["reviewed game"], people["guest"])
        await play_on(facts["games"], release.name, **people)
        assert "Traceback" not in server.log
    [backup] = tmp_path.glob("backups/automatic/*-before-migration")
    assert "To undo this" in manage(tmp_path, "restore", str(backup)).stdout
    assert (tmp_path / "crownhead.sqlite3").read_bytes() == (backup / "crownhead.sqlite3").read_bytes()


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


async def check_cookies(server, facts):
    """Version 2 set a cookie named after the site's key and database. That one alone is enough."""
    site = f"{server.settings['CROWNHEAD_SECRET_KEY']} {server.data_dir / 'crownhead.sqlite3'}"
    for name, side in (("first", "red"), ("guest", "black")):
        visitor = Visitor(server.url)
        visitor.resume(facts["sessions"][name], f"sessionid_{hashlib.sha256(site.encode()).hexdigest()[:8]}")
        socket = await visitor.open(facts["games"]["clocked"])
        await socket.connection.close()
        assert socket.state["you"] == [side]


def text_of(page):
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", page)).split())


def check_faulty_import(collection, guest):
    listed = text_of(guest.get(f"/import/{collection}/"))
    for kept in (
        "Game 1: move 2, 11-16, is illegal. Red is to move, and has no piece on 11.",
        "Game 2: move 2, 9-13, is illegal. A capture is on offer, so you must take one.",
        "Game 4: this is 10×10 international draughts, which this site did not play when it was imported.",
        "A variation was left out: move 1, 11-19, is illegal. The piece on 11 cannot move to 19 that way.",
        "The ruleset was inferred: the moves fit International rules alone.",
    ):
        assert kept in listed
    assert re.search(r"\b1 of \d solved", listed)


def check_progress(reviewed_game, guest):
    course = text_of(guest.get("/learn/"))
    for kept in ("1-day streak", "Continue: Jumping"):
        assert kept in course
    assert "You played 12-16." in guest.get("/practice/")
    assert json.loads(guest.ask("/practice/1/", move="9-13"))["result"] == "solved"
    review = released_site.review_of(guest, reviewed_game)
    assert (review["verdicts"][0]["kind"], len(review["moments"])) == ("shot_allowed", 1)


async def check_version_2(facts, first, second, guest):
    chosen = [re.search(r'value="(\w+)" checked', one.get("/colours/"))[1] for one in (first, second, guest)]
    assert chosen[0] == chosen[2] != chosen[1] == "usual"

    slow = await second.open(facts["slow game"])
    await slow.say("move", move="22-18", ply=1)
    assert (await slow.until(ply=3))["moves"] == ["11-15", "22-18", "15x22"]

    standings = json.loads(guest.get(f"/tournaments/{facts['tournament']}/standings.json"))
    [pairing] = standings["pairings"]
    assert {pairing["red"], pairing["black"]} == {"second", "Zoë"}
    assert (standings["status"], standings["round"]) == ("playing", 1)
    board = await guest.open(pairing["game"])
    assert board.state["you"]
    await board.say("resign")
    await board.until(status="over")
    table = json.loads(guest.get(f"/tournaments/{facts['tournament']}/standings.json"))["standings"]
    assert {row["name"]: row["points"] for row in table} == {"second": 1, "Zoë": 0}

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
