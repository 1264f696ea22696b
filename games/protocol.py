"""JSON from a socket, turned into typed commands."""

import json
from dataclasses import dataclass
from typing import Any, TypeVar

from games.commands import (
    Abort,
    Claim,
    CoachedMove,
    Conditional,
    Draw,
    Hint,
    PlayerCommand,
    PlayMove,
    PlayOn,
    Rematch,
    Resign,
    Takeback,
    Undo,
    UndoEnding,
)
from games.errors import RefusedError

Choice = TypeVar("Choice", bound=str)

MAX_MESSAGE_CHARACTERS = 1024
MAX_BRACKETS = 16


@dataclass(frozen=True)
class Sync:
    """Asks for the state, and changes no game. `seen` is a version that the player has looked at."""

    seen: int | None = None


def parse(text: str | None) -> PlayerCommand | Sync:
    message = _decode(text)
    match message.get("type"):
        case "move":
            move, ply = message.get("move"), message.get("ply")
            if not isinstance(move, str) or type(ply) is not int:
                raise _malformed('A move needs "move" as text and "ply" as a whole number.')
            return CoachedMove(move, ply) if message.get("coach") is True else PlayMove(move, ply)
        case "draw":
            return Draw(_choice(message, "action", "offer", "accept", "decline"))
        case "takeback":
            return Takeback(_choice(message, "action", "offer", "accept", "decline"))
        case "claim":
            return Claim(_choice(message, "result", "win", "draw"))
        case "rematch":
            return Rematch(_choice({"action": "offer"} | message, "action", "offer", "decline"))
        case "play_on":
            return PlayOn(_choice({"action": "offer"} | message, "action", "offer", "decline"))
        case "conditional":
            line, ply = message.get("line"), message.get("ply")
            if not isinstance(line, str) or type(ply) is not int:
                raise _malformed('A conditional reply needs "line" as text and "ply" as a whole number.')
            return Conditional(_choice(message, "action", "add", "remove"), line, ply)
        case "resign":
            return Resign()
        case "undo":
            return Undo()
        case "undo_ending":
            return UndoEnding()
        case "hint":
            return Hint()
        case "abort":
            return Abort()
        case "sync":
            seen = message.get("seen")
            if seen is not None and type(seen) is not int:
                raise _malformed('"seen" must be a version, as a whole number.')
            return Sync(seen)
    raise _malformed('The message has no "type" that this server knows.')


def _decode(text: str | None) -> dict[str, Any]:
    if text is None:
        raise _malformed("Messages are JSON text, not binary.")
    if len(text) > MAX_MESSAGE_CHARACTERS:
        raise RefusedError("too_large", f"A message may have at most {MAX_MESSAGE_CHARACTERS} characters.")
    if text.count("[") + text.count("{") > MAX_BRACKETS:
        raise _malformed("The message is nested too deeply.")
    try:
        message = json.loads(text)
    except ValueError:
        raise _malformed("The message is not valid JSON.") from None
    if not isinstance(message, dict):
        raise _malformed("A message is a JSON object.")
    return message


def _choice(message: dict[str, Any], field: str, *allowed: Choice) -> Choice:
    for choice in allowed:
        if message.get(field) == choice:
            return choice
    raise _malformed(f'"{field}" must be one of: {", ".join(allowed)}.')


def _malformed(message: str) -> RefusedError:
    return RefusedError("malformed_message", message)
