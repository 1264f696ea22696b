"""A socket that follows one visitor. `games.workers.open_pages` tells it when to read or to send again."""

from collections.abc import Callable

from accounts.identity.visitors import Visitor
from games.consumers.base import Returned, SiteConsumer
from games.protocol import SocketRefusal
from games.workers import database, open_pages


class FollowingConsumer(SiteConsumer):
    @property
    def visitor(self) -> Visitor:
        return self.auth.visitor

    @property
    def shows_presence(self) -> bool:
        """A bot is online while its program is, not its owner."""
        return not self.auth.is_bot or self.auth.token_id is not None

    async def run(self, service: Callable[[], Returned]) -> Returned:
        return await database.run_for_pages(service)

    async def on_open(self) -> None:
        # Listen before reading, so that no change falls between the two.
        if not await open_pages.add(self):
            raise SocketRefusal.TOO_MANY.error()
        await self.refresh()

    async def on_close(self) -> None:
        open_pages.remove(self)

    async def refresh(self) -> None:
        raise NotImplementedError

    async def show_listing(self) -> None:
        """For a socket that shows who wants a game."""
