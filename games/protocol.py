"""JSON from a socket, turned into commands, and why a socket may refuse it."""

import json
import math
from typing import Any, NamedTuple

from accounts.identity import tokens
from games.commands import Command
from games.engine.messages import gettext_noop as _
from games.errors import Refusal
from games.play.courtesies import Phrase
from games.play.policy import Action

MAX_MESSAGE_CHARACTERS = 1024
MAX_BRACKETS = 16

_ACTIONS = {action.value: action for action in Action}
# For an action that has a choice: its field, its default, and what it may be.
_CHOICES: dict[Action, tuple[str, str | None, tuple[str, ...]]] = {
    Action.DRAW: ("action", None, ("offer", "accept", "decline")),
    Action.TAKEBACK: ("action", None, ("offer", "accept", "decline")),
    Action.REMATCH: ("action", "offer", ("offer", "decline")),
    Action.PLAY_ON: ("action", "offer", ("offer", "decline")),
    Action.CLAIM: ("result", None, ("win", "draw")),
    Action.CONDITIONAL: ("action", None, ("add", "remove")),
    Action.SAY: ("phrase", None, tuple(Phrase)),
}


class Malformed(Refusal):
    BINARY = "malformed_message", _("Messages are JSON text, not binary.")
    TOO_DEEP = "malformed_message", _("The message is nested too deeply.")
    NOT_JSON = "malformed_message", _("The message is not valid JSON.")
    NOT_AN_OBJECT = "malformed_message", _("A message is a JSON object.")
    TYPE = "malformed_message", _('The message has no "type" that this server knows.')
    MOVE = "malformed_message", _('A move needs "move" as text and "ply" as a whole number.')
    THINK = "malformed_message", _('"think" must be a number of milliseconds, from 0 up.')
    LINE = "malformed_message", _('A conditional reply needs "line" as text and "ply" as a whole number.')
    SEEN = "malformed_message", _('"seen" must be a version, as a whole number.')
    CHOICE = "malformed_message", _('"{field}" must be one of: {allowed}.')
    TOO_LARGE = "too_large", _("A message may have at most {count} characters.")


class SocketRefusal(Refusal):
    TOO_MANY = "too_many_sockets", _("Too many games are open from here at once. Close some tabs.")
    TOO_FAST = "too_fast", _("That is too many messages at once. Please slow down.")
    SIGNED_OUT = "signed_out", _("You have been signed out. Sign in again to go on.")
    BAD_TOKEN = "bad_token", tokens.UNKNOWN
    NO_TOKEN_HERE = "not_allowed", _("A token opens only a game’s socket and /ws/bot/.")
    ONLY_SYNC = "not_allowed", _("The only message that this socket takes is sync.")
    NOT_SAVED = "unavailable", _("The server could not save that. Please try again.")


class Sync(NamedTuple):
    """Asks for the state, and changes no game. `seen` is a version that the player has looked at."""

    seen: int | None


def parse(text: str | None) -> Command | Sync:
    message = decode(text)
    kind, ply = message.get("type"), message.get("ply")
    if kind == "sync":
        if (seen := message.get("seen")) is not None and type(seen) is not int:
            raise Malformed.SEEN.error()
        return Sync(seen)
    if not isinstance(kind, str) or not (action := _ACTIONS.get(kind)):
        raise Malformed.TYPE.error()
    if action is Action.MOVE:
        if not isinstance(move := message.get("move"), str) or type(ply) is not int:
            raise Malformed.MOVE.error()
        return Command(action, "", move, ply, coach=message.get("coach") is True, think=_think(message))
    if action is Action.CONDITIONAL:
        if not isinstance(line := message.get("line"), str) or type(ply) is not int:
            raise Malformed.LINE.error()
        return Command(action, _choice(message, action), line, ply)
    return Command(action, _choice(message, action) if action in _CHOICES else "")


def decode(text: str | None) -> dict[str, Any]:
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


def _think(message: dict[str, Any]) -> int | None:
    if (think := message.get("think")) is None:
        return None
    if type(think) not in (int, float) or not 0 <= think < math.inf:
        raise Malformed.THINK.error()
    return int(think)


def _choice(message: dict[str, Any], action: Action) -> str:
    field, default, allowed = _CHOICES[action]
    if (choice := message.get(field, default)) not in allowed:
        raise Malformed.CHOICE.error(field=field, allowed=allowed)
    return str(choice)
