"""Visitors who only have a page open, for `benchmarks.load`."""

import asyncio
import random
import time

from benchmarks.usage import memory_now_mb
from tests.support.clients import Socket, Visitor, signed_up
from tests.support.servers import Server

# As static/js/socket.js has it.
SECONDS_BETWEEN_CHECKS = 60
# One in so many has an account, and as many are guests. The rest are passers-by.
_ONE_IN = 4


class IdleVisitors:
    def __init__(self, site: Server) -> None:
        self.site = site
        self.sockets: list[Socket] = []
        self._tasks: list[asyncio.Task[None]] = []
        self._told = 0

    async def connect(self, count: int) -> float:
        """The server's kilobytes for each. Their sessions are made first, and are not counted."""
        visitors = [await self._visitor(number) for number in range(count)]
        before = memory_now_mb(self.site.process.pid)
        for visitor in visitors:
            socket = await visitor.connect("/ws/visitor/?on=/&list")
            await socket.until(type="visitor")
            self.sockets.append(socket)
            self._tasks += [asyncio.create_task(self._read(socket)), asyncio.create_task(self._check(socket))]
        await asyncio.sleep(5)
        return 1024 * (memory_now_mb(self.site.process.pid) - before) / count

    async def seconds_to_hear_of_a_seek(self) -> float:
        """Until the last of them has it."""
        seeker, self._told, began = Visitor(self.site.url), 0, time.perf_counter()
        await asyncio.to_thread(seeker.post, "/find/", clock="3d", background="on")
        async with asyncio.timeout(60):
            while self._told < len(self.sockets):
                await asyncio.sleep(0.01)
        return time.perf_counter() - began

    async def _visitor(self, number: int) -> Visitor:
        if number % _ONE_IN == 0:
            return await signed_up(self.site, f"idle{number}x")
        visitor = Visitor(self.site.url)
        if number % _ONE_IN == 1:
            await asyncio.to_thread(visitor.post, "/find/")
        return visitor

    async def _read(self, socket: Socket) -> None:
        while True:
            message = await socket.receive()
            self._told += bool(message.get("seeks"))

    async def _check(self, socket: Socket) -> None:
        await asyncio.sleep(random.uniform(0, SECONDS_BETWEEN_CHECKS))
        while True:
            await socket.say("sync")
            await asyncio.sleep(SECONDS_BETWEEN_CHECKS)
