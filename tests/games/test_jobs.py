import asyncio
import logging

import pytest

from games import jobs
from games.models import Match
from games.play import deadlines, store
from games.upkeep import due_rows
from games.workers import ai_turns, database, scheduler
from tests.support import cast
from tests.support.sockets import WAIT


def waiting_ai_turns(count):
    for number in range(count):
        cast.play_moves(cast.ai_game(cast.Visitor(guest=str(number))), "11-15")


def clocked_game():
    return cast.play_moves(cast.friend_game(clock="1+0"), "11-15 23-19").id


async def status_of(match_id):
    return (await database.run(store.load, match_id)).status


async def test_a_flag_falls_however_many_ai_turns_are_waiting(person, wait, monkeypatch):
    monkeypatch.setattr(ai_turns, "ensure_thinking", lambda match_id, version: None)
    monkeypatch.setattr(due_rows, "BATCH", 5)
    await database.run(waiting_ai_turns, due_rows.BATCH)
    match_id = await database.run(clocked_game)
    await wait(105)
    await jobs.enforce_deadlines()
    assert await status_of(match_id) == "over"


async def test_rows_that_keep_failing_block_no_others_and_are_tried_again(person, wait, monkeypatch):
    monkeypatch.setattr(due_rows, "BATCH", 2)
    match_ids = []
    for _ in range(4):
        match_ids.append(await database.run(clocked_game))
        await wait(1)
    broken, enforce = match_ids[:3], deadlines.enforce
    monkeypatch.setattr(deadlines, "enforce", lambda match: 1 / 0 if match in broken else enforce(match))
    await wait(60)
    for _ in range(2):
        with pytest.raises(ZeroDivisionError):
            await jobs.enforce_deadlines()
    assert [await status_of(match_id) for match_id in match_ids] == ["playing"] * 3 + ["over"]

    broken.clear()
    await wait(deadlines.RETRY_AFTER.total_seconds())
    for _ in range(2):
        await jobs.enforce_deadlines()
    assert not await Match.objects.filter(status="playing").aexists()


async def test_a_job_that_fails_or_waits_holds_up_no_other(monkeypatch, caplog):
    monkeypatch.setattr(scheduler, "registry", [])
    monkeypatch.setattr(scheduler, "_tasks", [])
    monkeypatch.setattr(scheduler.searches, "compile_in_background", lambda: None)
    rounds = asyncio.Queue()

    @scheduler.every(seconds=0)
    async def waits():
        await asyncio.Future()

    @scheduler.every(seconds=0)
    async def fails():
        raise RuntimeError("broken")

    @scheduler.every(seconds=0)
    async def works():
        rounds.put_nowait(None)

    with caplog.at_level(logging.ERROR):
        scheduler.ensure_started()
        try:
            for _ in range(5):
                await asyncio.wait_for(rounds.get(), WAIT)
        finally:
            scheduler.stop()
    assert [record.getMessage().split()[0] for record in caplog.records] == ["fails"]


def test_each_apps_jobs_are_found():
    assert {"games.jobs", "games.study.jobs"} <= {job.function.__module__ for job in scheduler.registry}
