"""How long each kind of exercise takes to answer on a real server, and what a crowd of them does to a game.

python -m benchmarks.exercises
"""

import asyncio
import json
import random
import re
import statistics
import tempfile
import time
from collections.abc import Iterable
from pathlib import Path

from benchmarks.ai_load import move, sample
from games.study.learn import course, drills, puzzles
from tests.support.clients import Visitor
from tests.support.servers import Server

SOLVERS = 8
GAMES = 4

rng = random.Random(0)

# An exercise's path, and a first move to try.
Answer = tuple[str, str]


def lesson_answers() -> list[Answer]:
    return [
        (f"/learn/{slug}/?step={number}", str(tried))
        for slug, lesson in course.by_slug().items()
        for number, step in enumerate(lesson.steps, start=1)
        for tried in step.start().legal_moves()
    ]


def puzzle_answers() -> list[Answer]:
    some = rng.sample(list(puzzles.by_id().values()), 40)
    return [(f"/puzzles/{one.id}/", str(tried)) for one in some for tried in one.start().legal_moves()]


def drill_answers() -> list[Answer]:
    return [
        (f"/drills/{slug}/?ruleset={ruleset}", str(tried))
        for slug, versions in drills.by_slug().items()
        for ruleset, drill in versions.items()
        for tried in drill.start().legal_moves()
    ]


async def practice_answers(player: Visitor) -> list[Answer]:
    """From games of random moves against level 2."""
    for _ in range(GAMES):
        match_id = await player.create(level="2")
        socket = await player.open(match_id)
        while socket.state["legal"]:
            await move(socket, socket, 2)
        for _ in range(socket.state["ply"] // 6 + 1):
            player.post(f"/games/{match_id}/review/")
    found = re.search(r'<script id="stages"[^>]*>(.*?)</script>', player.get("/practice/"))
    assert found
    return [(stage["url"], tried) for stage in json.loads(found[1]) for tried in stage["prompt"]["legal"]]


def timed(player: Visitor, answers: Iterable[Answer]) -> list[float]:
    times = []
    for path, tried in answers:
        began = time.perf_counter()
        if tried:
            player.post(path, move=tried)
        else:
            player.get(path)
        times.append(1000 * (time.perf_counter() - began))
    return times


async def keep_solving(url: str, answers: list[Answer]) -> None:
    solver = Visitor(url)
    while True:
        await asyncio.to_thread(timed, solver, [rng.choice(answers)])


async def run(url: str) -> None:
    await sample(url)  # Until the AI has compiled.
    player = Visitor(url)
    kinds = {
        "No search": [("/analysis/pasted/", "")] * 100,
        "Lessons": lesson_answers(),
        "Puzzles": puzzle_answers(),
        "Drills": drill_answers(),
        "Practice": await practice_answers(player),
    }
    times = {name: timed(player, answers) for name, answers in kinds.items()}
    for name, taken in times.items():
        median, slow = statistics.median(taken), statistics.quantiles(taken, n=20)[-1]
        ratio = median / statistics.median(times["No search"])
        print(
            f"{name}: {len(taken)} answers, median {median:.0f} ms (ratio {ratio:.1f}), 95% in {slow:.0f} ms"
        )
    idle = await sample(url)
    solvers = [asyncio.create_task(keep_solving(url, kinds["Puzzles"])) for _ in range(SOLVERS)]
    busy = await sample(url)
    print(f"{sum(not task.done() for task in solvers)} solvers were answering without a pause.")
    for name, before, after in zip(
        ("A move between people", "With level 1's reply"), idle, busy, strict=True
    ):
        print(f"{name}: {before:.1f} ms idle, {after:.1f} ms under load; ratio {after / before:.2f}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder), CROWNHEAD_RATE_LIMITS="off") as site:
        asyncio.run(run(site.url))
