"""docs/bots.md, followed against a real server."""

import asyncio
import re
import subprocess
import sys

import pytest

from accounts.identity import tokens
from tests.support import manual
from tests.support.cast import PASSWORD
from tests.support.clients import Visitor
from tests.support.servers import QUICK_PASSWORDS, Server

PROGRAM = manual.block("from websockets", {}, "bots.md")
STRONGER = manual.block("def gain", {}, "bots.md")


@pytest.mark.slow
async def test_the_example_plays_a_guest_to_the_end_and_takes_a_rematch(tmp_path):
    (tmp_path / "bot.py").write_text(PROGRAM)
    with Server(tmp_path / "site", **QUICK_PASSWORDS) as site:
        owner, guest = Visitor(site.url), Visitor(site.url)
        owner.post("/accounts/signup/", username="hal", password1=PASSWORD, password2=PASSWORD)
        owner.post("/accounts/bot/", for_good="on")
        token = re.search(r"crownhead_\w+", owner.ask("/accounts/bot/", make=""))[0]
        refused = subprocess.run(
            [sys.executable, "bot.py", site.url, "wrong"],
            cwd=tmp_path,
            env={"PYTHONUTF8": "1"},
            capture_output=True,
            text=True,
        )
        assert (refused.stdout, refused.stderr.strip()) == ("", tokens.UNKNOWN)
        bot = subprocess.Popen([sys.executable, "bot.py", f"{site.url}/", token], cwd=tmp_path, env={})
        try:
            async with asyncio.timeout(120):
                while "BOT hal" not in guest.get("/bots/"):
                    await asyncio.sleep(0.2)
                socket = await guest.open(await guest.create(opponent="hal"))
                while (state := socket.state)["status"] != "over":
                    if "move" in state["actions"]:
                        await socket.say("move", move=state["legal"][0], ply=state["ply"])
                    await socket.until(type="state")
                assert state["outcome"]["reason"] in ("captured", "blocked", "no_capture", "one_each")
                await socket.say("rematch")
                while not socket.state["rematch"]:
                    await socket.until(type="state")
                # The colours have swapped, so the bot moves first.
                following = await guest.open(socket.state["rematch"])
                while not following.state["ply"]:
                    await following.until(type="state")
        finally:
            bot.kill()
            bot.wait()


def test_the_stronger_version_gives_no_piece_away():
    names = {}
    exec(f"import random\n{STRONGER}", names)
    state = {"ruleset": "american", "legal": ["15-18", "15-19"]}
    assert names["choose"](state | {"fen": "B:W22:B15"}) == "15-19"
    assert names["choose"](state | {"fen": "B:W24:B15"}) == "15-18"
