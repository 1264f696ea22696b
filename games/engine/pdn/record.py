from dataclasses import dataclass, field

from games.engine.board import START, Move
from games.engine.notation import write_fen
from games.engine.rulesets import Ruleset

START_FEN = write_fen(START)


class PdnError(ValueError):
    """The whole file is refused."""


class BadGameError(ValueError):
    """One game is refused. It becomes that record's `error`."""


@dataclass
class Record:
    """One game of a file. With an `error`, `moves` are those before the fault.

    `note` says what was left out of a game that is otherwise sound.
    """

    ruleset: Ruleset = Ruleset.AMERICAN
    fen: str = START_FEN
    tags: dict[str, str] = field(default_factory=dict)
    moves: list[Move] = field(default_factory=list)
    error: str | None = None
    note: str = ""
