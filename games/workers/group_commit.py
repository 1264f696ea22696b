"""Moves that are waiting for SQLite's one writer share a transaction, and so one flush of the disk.

No move waits for company, and none is answered or broadcast before the commit.
"""

import asyncio
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple, TypeVar

from django.db import Error, connection, transaction

from games import fastpath
from games.workers import database

Returned = TypeVar("Returned")

# About five milliseconds of work, for which the first of them waits.
MOST_MOVES = 16


class _Move(NamedTuple):
    match_id: str
    make: Callable[[], Any]
    answer: Future[Any]


_waiting: deque[_Move] = deque()


async def run(match_id: str, make: Callable[[], Returned]) -> Returned:
    """Like `database.run`. `make` must change only that match, and be safe to repeat."""
    if database.HAS_MANY_WRITERS:
        return await database.run(make)
    answer: Future[Returned] = Future()
    _waiting.append(_Move(match_id, make, answer))
    database.start(_make_waiting)
    return await asyncio.wrap_future(answer)


def _make_waiting() -> None:
    """It is started once for each move, and finds nothing if an earlier run has taken that one along."""
    moves = _take_group()
    if len(moves) > 1:
        with suppress(Error):
            for answer in database.call(partial(_make_together, moves)):
                answer()
            return
        # Nothing was stored, so each is tried alone, and gets its own error.
        for move in moves:
            fastpath.recent_matches.take(move.match_id)
    for move in moves:
        try:
            move.answer.set_result(database.call(move.make))
        except Exception as error:
            move.answer.set_exception(error)


def _take_group() -> list[_Move]:
    """A game's second move waits for the next group: the first's snapshot is taken only after the commit."""
    group: dict[str, _Move] = {}
    while _waiting and len(group) < MOST_MOVES and _waiting[0].match_id not in group:
        if (move := _waiting.popleft()).answer.set_running_or_notify_cancel():
            group[move.match_id] = move
    return list(group.values())


@transaction.atomic
def _make_together(moves: list[_Move]) -> list[Callable[[], None]]:
    answers: list[Callable[[], None]] = []
    for move in moves:
        try:
            answers.append(partial(move.answer.set_result, move.make()))
        except Error:
            raise
        except Exception as refusal:
            answers.append(partial(move.answer.set_exception, refusal))
    connection.validate_no_broken_transaction()
    return answers
