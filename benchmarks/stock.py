"""The site's server with one of a move's shortcuts replaced by the library's own way.

python -m benchmarks.stock NAME --port PORT
"""

import os
import sys
from collections.abc import Callable
from typing import Any
from unittest.mock import patch

import django
from django.core.management import call_command


def orm_update() -> None:
    from games.models import Match

    def update_match(match: Match, values: dict[str, Any]) -> bool:
        return bool(Match.objects.filter(id=match.id, version=match.version).update(**values))

    patch("games.fastpath.update_match", update_match).start()


def read_before_each_move() -> None:
    patch("games.fastpath.RecentMatches.keep", lambda self, match: None).start()


def commit_each_move() -> None:
    patch("games.workers.group_commit.MOST_MOVES", 1).start()


def channels_dispatch() -> None:
    from channels.consumer import AsyncConsumer

    patch("games.fastpath.DirectDispatch.dispatch", AsyncConsumer.dispatch).start()


def channels_groups() -> None:
    from channels.layers import InMemoryChannelLayer, channel_layers

    from games.consumers.match import MatchConsumer
    from games.fastpath import LocalGroups

    layer = InMemoryChannelLayer()
    channel_layers.set("stock", layer)
    add = LocalGroups.add

    async def add_to_layer(self: LocalGroups, group: str, listener: Any) -> None:
        await add(self, group, listener)
        await layer.group_add(group, listener.channel_name)

    async def send(self: LocalGroups, group: str, message: dict[str, Any]) -> None:
        await layer.group_send(group, message | {"type": "on_broadcast"})

    patch.multiple(LocalGroups, add=add_to_layer, send=send).start()
    # A queued broadcast comes after the command, so the site's own handler would send the state twice.
    patch.multiple(MatchConsumer, channel_layer_alias="stock", handle_command=MatchConsumer.execute).start()


REPLACEMENTS: dict[str, Callable[[], None]] = {
    "nothing": lambda: None,
    "update_match": orm_update,
    "RecentMatches": read_before_each_move,
    "group_commit": commit_each_move,
    "DirectDispatch": channels_dispatch,
    "LocalGroups": channels_groups,
}

if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "site_config.settings"
    django.setup()
    # Compiling the AI would be counted as the moves' CPU.
    patch("games.workers.searches.compile_in_background").start()
    REPLACEMENTS[sys.argv[1]]()
    call_command("serve", *sys.argv[2:])
