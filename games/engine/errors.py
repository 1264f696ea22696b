"""What the engine refuses."""

from games.engine.messages import Message


class EngineError(ValueError):
    """`message` is fit to show to a player, and `str(error)` words it."""

    def __init__(self, message: Message) -> None:
        super().__init__(message)
        self.message = message


class FenError(EngineError):
    """The text does not describe a position."""


class ClockError(EngineError):
    """The text does not describe a time control."""


class MoveError(EngineError):
    """A refused move. `code` names the kind for programs."""

    code = "bad_move"


class MalformedMoveError(MoveError):
    code = "malformed_move"


class IllegalMoveError(MoveError):
    code = "illegal_move"


class AmbiguousMoveError(MoveError):
    code = "ambiguous_move"


class GameOverError(IllegalMoveError):
    code = "game_over"


def quote(text: str, limit: int = 24) -> str:
    """Someone's text, short enough to repeat in a message."""
    shown = "".join(char if char.isprintable() else " " for char in text[:limit])
    return f"“{shown}…”" if len(text) > limit else f"“{shown}”"
