"""What the engine refuses. Every message is fit to show to a player."""


class FenError(ValueError):
    """The text does not describe a position."""


class MoveError(ValueError):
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
