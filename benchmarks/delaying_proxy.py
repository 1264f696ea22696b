"""A relay on loopback that holds every byte back, both ways, as a long line does."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress


@asynccontextmanager
async def delaying_proxy(port: int, round_trip: float) -> AsyncIterator[str]:
    """Gives the address to use in place of the server's. `round_trip` is in seconds."""

    async def carry(source: asyncio.StreamReader, target: asyncio.StreamWriter) -> None:
        # A queue, so that one piece's wait does not add to the next one's.
        pieces: asyncio.Queue[tuple[float, bytes]] = asyncio.Queue()

        async def deliver() -> None:
            while (piece := await pieces.get())[1]:
                await asyncio.sleep(piece[0] - time.monotonic())
                target.write(piece[1])
            target.close()

        delivery = asyncio.create_task(deliver())
        with suppress(OSError):
            while data := await source.read(1 << 16):
                pieces.put_nowait((time.monotonic() + round_trip / 2, data))
        pieces.put_nowait((0, b""))
        await delivery

    async def relay(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with suppress(asyncio.CancelledError):
            site_reader, site_writer = await asyncio.open_connection("127.0.0.1", port)
            await asyncio.gather(carry(reader, site_writer), carry(site_reader, writer))

    server = await asyncio.start_server(relay, "127.0.0.1", 0)
    try:
        yield f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}"
    finally:
        server.close()
