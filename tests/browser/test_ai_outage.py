"""A real server whose shipped weights are damaged, and then mended while it runs."""

import shutil
import sys

import pytest
from playwright.sync_api import expect

from games.ai import folders
from tests.support.servers import ROOT, Server

SERVE_WITH_DATA = """
import pathlib, sys
from games.ai import folders
from site_config import cli
folders.SHIPPED = pathlib.Path("ai-data")
cli.main()
"""


@pytest.mark.slow
def test_the_player_is_told_and_the_game_goes_on(visitor, tmp_path):
    data = shutil.copytree(folders.SHIPPED, tmp_path / "ai-data")
    (data / "weights-american.npz").write_bytes(b"")
    command = (sys.executable, "-c", SERVE_WITH_DATA, "serve")
    with Server(tmp_path, command, PYTHONPATH=str(ROOT)) as server:
        player = visitor(phone=True, size=(375, 553), url=server.url)
        player.start()
        player.move("11-15")
        player.expect_status("The AI is not working just now.")
        player.page.reload()
        player.expect_status("Your game is saved")
        shutil.copy(folders.SHIPPED / "weights-american.npz", data)
        expect(player.page.locator(".match")).to_have_attribute("data-ply", "2", timeout=120_000)
        player.expect_status("Your move")
        player.page.goto("about:blank")
    assert (server.log.count("The AI is down"), server.log.count("The AI works again")) == (1, 1)
