import sys

import pytest

from tests.support import faults, services
from tests.support.clients import Visitor, friend_game
from tests.support.servers import Server

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="Needs Linux's prlimit.")


@pytest.mark.slow
@pytest.mark.parametrize("scale", [False, True], ids=["one server", "many servers"])
def test_nothing_is_lost_when_servers_are_killed(tmp_path, scale):
    try:
        found = faults.run(tmp_path, games=10, kills=4, seed=1, scale=scale)
    except services.MissingProgramError as error:
        pytest.skip(str(error))
    assert found["finished"] > 0
    assert {name: found[name] for name in faults.FAILURES} == dict.fromkeys(faults.FAILURES, 0)


def test_the_audit_notices_each_kind_of_damage():
    run = faults.Run([], seed=0)
    run.clients = [faults.Client("game", None, {"version": 2}, {("11-15", "23-19")})]
    match = {
        "ruleset": "american",
        "draws": "standard",
        "start_fen": None,
        "fen": "",
        "moves": "11-19",
        "reason": "captured",
        "version": 3,
    }
    stored = {
        "games.match": {"game": match},
        "games.seat": {1: {"match": "game", "user": 1}},
        "accounts.result": {},
        "accounts.rating": {},
    }
    found = run.audit(stored)
    assert [found[name] for name in ("lost", "illegal", "miscounted", "behind")] == [1, 1, 1, 1]


@on_linux
@pytest.mark.slow
async def test_a_full_disk_is_an_error_and_never_an_acknowledgement(tmp_path):
    import resource

    with Server(tmp_path) as server:
        _, red, black = await friend_game(Visitor(server.url), Visitor(server.url))
        roomy = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (0, roomy[1]))
        await red.say("move", move="11-15", ply=0)
        assert (await red.until(type="error"))["code"] == "unavailable"
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, roomy)
        await black.say("sync")
        assert (await black.until(type="state"))["moves"] == []
        await red.say("move", move="9-13", ply=0)
        assert (await black.until(ply=1))["moves"] == ["9-13"]
