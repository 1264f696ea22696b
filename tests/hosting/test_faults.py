import sys

import pytest

from tests.support import faults, newcomers, services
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
    assert any(found["their requests cut short"].values())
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
        "games.seat": {1: {"match": "game", "user": 1, "guest": ""}},
        "accounts.result": {},
        "accounts.rating": {},
        **{name: {} for name in newcomers.TABLES},
        "accounts.user": {1: {"username": "player0"}},
    }
    found = run.audit(stored)
    assert [found[name] for name in ("lost", "illegal", "miscounted", "behind")] == [1, 1, 1, 1]


def test_the_audit_notices_what_a_newcomer_lost_or_has_twice():
    ada = newcomers.Newcomer(
        "ada", None, None, None, {"a", "b"}, {"saved": ["11-15 23-19"]}, has_account=True
    )
    stored = {
        "accounts.user": {1: {"username": "ada"}},
        "games.seat": {match: {"match": match, "user": 1, "guest": ""} for match in "ab"},
        "study.collection": {"c": {"user": 1, "name": "saved"}},
        "study.importedgame": {1: {"collection": "c", "moves": "11-15 23-19"}},
        "tournaments.tournament": {"t": {"name": "ada"}},
        "tournaments.entry": {1: {"user": 1, "tournament": "t"}},
    }

    def missing_and_extra():
        return tuple(things.total() for things in newcomers.audit([ada], stored))

    assert missing_and_extra() == (0, 0)
    stored["study.importedgame"][2] = stored["study.importedgame"][1]
    assert missing_and_extra() == (0, 1)
    stored["games.seat"]["b"] |= {"user": None, "guest": "left behind"}
    assert missing_and_extra() == (1, 2)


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
