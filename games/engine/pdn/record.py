from dataclasses import dataclass, field

from games.engine.board import START, Move, Side
from games.engine.notation import write_fen
from games.engine.pdn import players
from games.engine.pdn.results import WINNERS, standard_result
from games.engine.rulesets import Ruleset
from games.engine.tree import Annotation, Line

START_FEN = write_fen(START)


class PdnError(ValueError):
    """The whole file is refused."""


class BadGameError(ValueError):
    """One game is refused. It becomes that record's `error`."""


class OtherGameError(BadGameError):
    """It is of a kind that the site does not play."""

    def __init__(self, name: str, reason: str = "this is") -> None:
        super().__init__(f"{reason} {name}, which this site does not play")
        self.name = name


@dataclass
class Record:
    """One game of a file. `moves` is its main line: with an `error`, the part before the fault.

    `note` says what was left out or inferred. `comment` and `annotations` are as in a `Line`.
    """

    ruleset: Ruleset = Ruleset.AMERICAN
    fen: str = START_FEN
    tags: dict[str, str] = field(default_factory=dict)
    moves: list[Move] = field(default_factory=list)
    error: str | None = None
    note: str = ""
    comment: str = ""
    annotations: dict[int, Annotation[Move]] = field(default_factory=dict)
    # The file's tags call the first mover White.
    white_first: bool = False
    # The text of a game that our board cannot show, such as one of 10×10 draughts. It is written as it is.
    source: str = ""

    @property
    def tree(self) -> Line[Move]:
        return Line(self.moves, self.comment, self.annotations)

    @property
    def red(self) -> str:
        return players.names(self.tags, self.white_first)[0]

    @property
    def black(self) -> str:
        return players.names(self.tags, self.white_first)[1]

    @property
    def winner(self) -> Side | None:
        return WINNERS.get(standard_result(self.tags.get("Result", "")))

    @property
    def book_tags(self) -> dict[str, str]:
        """With the first mover under `Black`, whatever the file called them."""
        return players.by_the_book(self.tags, self.white_first)
