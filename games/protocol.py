"""JSON from a socket, turned into typed commands."""

import json
from dataclasses import dataclass
from typing import Any, TypeVar

from games import commands
from games.engine.messages import gettext_noop as _
from games.engine.messages import ngettext_noop
from games.errors import Refusal

Choice = TypeVar("Choice", bound=str)

MAX_MESSAGE_CHARACTERS = 1024
MAX_BRACKETS = 16


class Malformed(Refusal):
    BINARY = "malformed_message", _("Messages are JSON text, not binary.")
    TOO_DEEP = "malformed_message", _("The message is nested too deeply.")
    NOT_JSON = "malformed_message", _("The message is not valid JSON.")
    NOT_AN_OBJECT = "malformed_message", _("A message is a JSON object.")
    TYPE = "malformed_message", _('The message has no "type" that this server knows.')
    MOVE = "malformed_message", _('A move needs "move" as text and "ply" as a whole number.')
    LINE = "malformed_message", _('A conditional reply needs "line" as text and "ply" as a whole number.')
    SEEN = "malformed_message", _('"seen" must be a version, as a whole number.')
    CHOICE = "malformed_message", _('"{field}" must be one of: {allowed}.')
    TOO_LARGE = (
        "too_large",
        ngettext_noop(
            "A message may have at most {count} character.", "A message may have at most {count} characters."
        ),
    )


@dataclass(frozen=True)
class Sync:
    """Asks for the state, and changes no game. `seen` is a version that the player has looked at."""

    seen: int | None = None


def parse(text: str | None) -> commands.PlayerCommand | Sync:
    message = _decode(text)
    match message.get("type"):
        case "move":
            move, ply = message.get("move"), message.get("ply")
            if not isinstance(move, str) or type(ply) is not int:
                raise Malformed.MOVE.error()
            return (commands.CoachedMove if message.get("coach") is True else commands.PlayMove)(move, ply)
        case "draw":
            return commands.Draw(_choice(message, "action", "offer", "accept", "decline"))
        case "takeback":
            return commands.Takeback(_choice(message, "action", "offer", "accept", "decline"))
        case "claim":
            return commands.Claim(_choice(message, "result", "win", "draw"))
        case "rematch":
            return commands.Rematch(_choice({"action": "offer"} | message, "action", "offer", "decline"))
        case "play_on":
            return commands.PlayOn(_choice({"action": "offer"} | message, "action", "offer", "decline"))
        case "conditional":
            line, ply = message.get("line"), message.get("ply")
            if not isinstance(line, str) or type(ply) is not int:
                raise Malformed.LINE.error()
            return commands.Conditional(_choice(message, "action", "add", "remove"), line, ply)
        case "resign":
            return commands.Resign()
        case "undo":
            return commands.Undo()
        case "undo_ending":
            return commands.UndoEnding()
        case "hint":
            return commands.Hint()
        case "abort":
            return commands.Abort()
        case "sync":
            seen = message.get("seen")
            if seen is not None and type(seen) is not int:
                raise Malformed.SEEN.error()
            return Sync(seen)
    raise Malformed.TYPE.error()


def _decode(text: str | None) -> dict[str, Any]:
    if text is None:
        raise Malformed.BINARY.error()
    if len(text) > MAX_MESSAGE_CHARACTERS:
        raise Malformed.TOO_LARGE.error(count=MAX_MESSAGE_CHARACTERS)
    if text.count("[") + text.count("{") > MAX_BRACKETS:
        raise Malformed.TOO_DEEP.error()
    try:
        message = json.loads(text)
    except ValueError:
        raise Malformed.NOT_JSON.error() from None
    if not isinstance(message, dict):
        raise Malformed.NOT_AN_OBJECT.error()
    return message


def _choice(message: dict[str, Any], field: str, *allowed: Choice) -> Choice:
    for choice in allowed:
        if message.get(field) == choice:
            return choice
    raise Malformed.CHOICE.error(field=field, allowed=allowed)
