import asyncio
import subprocess
import sys
import threading

import pytest

from games import jobs
from games.ai import advice, analysis, compiling, shipped
from games.ai.builds import build_of
from games.ai.deepening import deepen
from games.engine import Ruleset
from games.play import ai_health
from games.workers import ai_turns, searches
from tests.support.servers import ROOT, environment
from tests.support.sockets import WAIT


class Outage:
    """The shipped weights cannot be read."""

    def __init__(self, monkeypatch):
        self.is_over, network = False, shipped.network

        def read(*given):
            if not self.is_over:
                raise OSError("Input/output error")
            return network(*given)

        monkeypatch.setattr(shipped, "network", read)
        monkeypatch.setattr(ai_health, "FIRST_PAUSE_SECONDS", 0.01)
        monkeypatch.setattr(ai_health, "LONGEST_PAUSE_SECONDS", 0.01)

    def end(self):
        self.is_over = True
        for thread in threading.enumerate():
            if thread.name == "ai-retry":
                thread.join(WAIT)


@pytest.fixture
def outage(person, monkeypatch):
    outage = Outage(monkeypatch)
    yield outage
    outage.end()


async def health(player):
    response = await player.http.get("/healthz")
    return response.status_code, response.text.strip()


async def retry_turns(wait):
    await wait(10)
    await jobs.enforce_deadlines()
    await asyncio.gather(*ai_turns._thinking.values())


async def test_a_game_waits_out_an_outage(person, outage, wait, caplog):
    player = person()
    match_id = await player.create(level="3")
    socket = await player.open(match_id)
    notice = {"type": "ai_unavailable", "version": (await socket.move("11-15"))["version"]}
    assert await socket.next() == notice
    assert await (await player.open(match_id)).next() == notice
    assert await health(player) == (503, "No answer from: AI")
    await retry_turns(wait)
    outage.end()
    assert await health(player) == (200, "ok")
    await retry_turns(wait)
    assert (await socket.next())["ply"] == 2
    assert caplog.messages == ["The AI is down, and will be tried again until it works", "The AI works again"]


async def test_a_hint_is_refused(person, outage):
    player = person()
    first, second = [await player.open(await player.create()) for _ in range(2)]
    await first.say("hint")
    assert (await first.until(type="error"))["code"] == "unavailable"
    assert (await second.ask("hint"))["code"] == "unavailable"
    assert not (await second.ask("sync"))["assisted"]


async def test_a_study_page_is_refused(person, outage):
    response = await person().http.post(
        "/analysis/position/", {"fen": "B:W21-32:B1-12", "ruleset": "american"}
    )
    assert (response.status_code, response.json()["code"]) == (503, "unavailable")


async def test_a_bug_in_one_search_stops_no_other(person, monkeypatch, caplog):
    monkeypatch.setattr(advice, "hint_for", lambda state: 1 / 0)
    player = person()
    socket = await player.open(await player.create(level="1"))
    await socket.say("hint")
    assert (await socket.until(type="error"))["code"] == "unavailable"
    assert "ZeroDivisionError" in caplog.text
    await socket.move("11-15")
    await socket.until(ply=2)
    assert await health(player) == (200, "ok")


async def test_compiling_is_healthy_until_it_fails(person, outage, monkeypatch):
    may_fail, try_a_search = threading.Event(), analysis.try_a_search
    monkeypatch.setattr(analysis, "try_a_search", lambda: (may_fail.wait(WAIT), try_a_search()))
    compiled = searches.compile_in_background()
    assert await health(person()) == (200, "ok")
    may_fail.set()
    with pytest.raises(ai_health.UnavailableError):
        await asyncio.wrap_future(compiled)
    assert await health(person()) == (503, "No answer from: AI")


class SlowCompile:
    """The 10×10 search is not loaded, and the cache fills only once the test lets it."""

    def __init__(self, monkeypatch):
        self.has_begun, self.may_end, self.fault = threading.Event(), threading.Event(), None
        monkeypatch.delitem(deepen._ready, build_of(Ruleset.INTERNATIONAL_10))
        monkeypatch.setattr(compiling, "fill_cache", self.fill_cache)

    def fill_cache(self, build, in_background=False):
        self.has_begun.set()
        assert self.may_end.wait(WAIT)
        if self.fault:
            raise self.fault


@pytest.fixture
def slow_compile(person, monkeypatch):
    return SlowCompile(monkeypatch)


async def test_a_game_that_waits_for_its_compile_holds_up_no_other(person, slow_compile, caplog):
    first, second = person(), person()
    waiting = await first.open(await first.create(level="3", ruleset="international-10"))
    await waiting.move("32-28")
    assert await asyncio.to_thread(slow_compile.has_begun.wait, WAIT)
    other = await second.open(await second.create(level="3"))
    await other.move("11-15")
    await other.until(ply=2)
    assert await health(second) == (200, "ok")
    slow_compile.may_end.set()
    assert (await waiting.next())["ply"] == 2
    assert not caplog.messages


async def test_a_build_that_cannot_be_compiled_stops_only_its_own_games(person, slow_compile, caplog):
    slow_compile.fault = MemoryError()
    slow_compile.may_end.set()
    player = person()
    socket = await player.open(await player.create(level="3", ruleset="international-10"))
    await socket.move("32-28")
    assert (await socket.next())["type"] == "ai_unavailable"
    assert "MemoryError" in caplog.text
    assert await health(player) == (200, "ok")


@pytest.mark.slow
def test_the_site_loads_without_numba(tmp_path):
    script = "import sys; sys.modules['numba'] = None; import site_config.asgi, site_config.urls"
    subprocess.run([sys.executable, "-c", script], env=environment(tmp_path), cwd=ROOT, check=True)
