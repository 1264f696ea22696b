"""A bot's own socket. It brings its challenges and its games, and the bot is online while it is open."""

import json
from functools import partial

from games import protocol
from games.bots import waiting
from games.consumers.following import FollowingConsumer
from games.engine.messages import gettext_noop as _
from games.errors import Refusal, RefusedError
from games.protocol import SocketRefusal
from games.workers import database


class BotRefusal(Refusal):
    NO_TOKEN = "bad_token", _("This socket needs a bot’s token, as the header Authorization: Bearer <token>.")
    MESSAGE = "malformed_message", _('Send "accept" or "decline" with the challenge’s "id", or "sync".')


class BotConsumer(FollowingConsumer):
    takes_token = True
    last_sent = ""

    async def on_open(self) -> None:
        if self.auth.token_id is None:
            raise BotRefusal.NO_TOKEN.error()
        await super().on_open()

    async def handle_text(self, text: str | None) -> bool:
        message = protocol.decode(text)
        kind, match_id = message.get("type"), message.get("id")
        if kind == "sync":
            self.last_sent = ""
        elif kind in ("accept", "decline") and isinstance(match_id, str) and match_id.isalnum():
            answer = partial(waiting.answer, client=self.client, match_id=match_id, accept=kind == "accept")
            await database.run(self.as_visitor(answer))
        else:
            raise BotRefusal.MESSAGE.error()
        await self.refresh()
        return False

    async def refresh(self) -> None:
        try:
            fields = await self.run_as_visitor(waiting.of) if self.visitor.key else None
        except RefusedError:
            fields = None
        if fields is None:
            await self.refuse(SocketRefusal.BAD_TOKEN.error())
        elif (text := json.dumps({"type": "bot", **fields})) != self.last_sent:
            self.last_sent = text
            await self.send_text(text, is_state=True)
