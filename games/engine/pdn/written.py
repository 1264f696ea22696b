"""A game that has been found but not replayed. It can be read without its file."""

from dataclasses import dataclass, field
from typing import Any

from games.engine import tree
from games.engine.messages import Message


@dataclass
class WrittenGame:
    number: int
    tags: dict[str, str]
    moves: list[str]
    # What went wrong after the last of `moves`.
    fault: Message | None
    warnings: list[Message]
    # The work that its replay may take.
    steps: int
    # As `tree.notes_as_json` gives them.
    notes: dict[str, Any] = field(default_factory=dict)
    # The reader's choice, for a game whose tags do not say.
    ruleset: str | None = None
    # The text that follows the `fault`.
    unread: str = ""
    # A game with no moves, such as a forfeit, names its sides as the game that began with this move does.
    move_nearby: str = ""
    # It is also of the kind that most of its file is, if any: a ruleset, or another game.
    kind_of_file: str | Message = ""
    # The games' texts, one after another, are the file's.
    text: str = ""
    # A result or a star closes it.
    has_ending: bool = False

    @property
    def size(self) -> int:
        """In turns, with its variations."""
        return tree.from_json(self.moves, self.notes).size
