"""Each game that the site plays, as one value. Other code asks it, and never tests which one it is."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import ReprEnum, StrEnum
from functools import cached_property
from string import ascii_lowercase
from typing import Any, Self

from games.engine import american_openings
from games.engine.board import Board, Position, Side, Spelling
from games.engine.draws import Diagonal, DrawRule, EndingLimit
from games.engine.outcomes import Reason
from games.engine.priority import Priority


def _(text: str) -> str:
    """Marks text for the catalogue. It is translated where it is shown."""
    return text


class Draws(StrEnum):
    STANDARD = "standard"
    TOURNAMENT = "tournament"
    NONE = "none"


@dataclass(frozen=True, kw_only=True)
class Notation:
    # What names the game in a PDN file.
    pdn_tags: Mapping[str, str]
    # What else does in the files of other programs: a pattern of words, and other numbers of `GameType`.
    pdn_words: str
    other_game_types: tuple[str, ...] = ()
    # A win for the first mover, a win for the second, and a draw.
    results: tuple[str, str, str] = ("1-0", "0-1", "1/2-1/2")
    # Whether players write c3 for a square, and not its number.
    letters: bool = False
    capture_sign: str = "x"
    # A step and a capture, to show how they are written.
    examples: tuple[str, str] = ("11-15", "2x9x18")


@dataclass(frozen=True, eq=False, repr=False)
class Rules(str):
    """All that tells one game from another. As text, it is its code.

    In every game capturing is compulsory, a chain goes on while it can, and jumped pieces stay in the way
    until the move ends. A man whose move ends on the far row is crowned. A player who cannot move loses.
    """

    code: str
    # For players, in English. Translate them to show them.
    label: str
    summary: str
    notation: Notation
    # The choices that players have, the default first. Every game has tournament draws.
    draws: Mapping[Draws, DrawRule]

    board: Board = field(default_factory=Board)
    rows_of_men: int = 3
    # Of the first mover and the second: "red", "black" or "white".
    colours: tuple[str, str] = ("red", "black")

    kings_fly: bool = False
    # A flying king must land where it can capture again, if there is such a square.
    kings_land_to_capture: bool = False
    men_capture_backward: bool = False
    men_capture_kings: bool = True
    # A man that reaches the far row in mid-capture goes on as a king.
    crowns_in_passing: bool = False
    # Only the captures that rank highest by these, in this order, are legal.
    capture_priority: tuple[Priority, ...] = ()

    # The first moves that can be drawn by lot.
    ballots: Sequence[tuple[str, ...]] = ()
    # Each name, with moves that lead to its position.
    opening_names: Mapping[str, str] = field(default_factory=dict)

    def __new__(cls, code: str, *fields: Any, **named: Any) -> Self:
        return super().__new__(cls, code)

    @cached_property
    def start(self) -> Position:
        return Position(Side.RED, *(self.board.home(side, self.rows_of_men) for side in Side))

    @property
    def pieces_a_side(self) -> int:
        return len(self.start.red)

    def colour(self, side: Side) -> str:
        return self.colours[side != Side.RED]

    def pdn_colour(self, side: Side) -> str:
        """What FEN and PDN call a side. They know only Black and White, so our Red is their Black."""
        return "White" if (side == Side.RED) == (self.colours[0] == "white") else "Black"

    @cached_property
    def fen_letters(self) -> Mapping[Side, str]:
        return {side: self.pdn_colour(side)[0] for side in Side}

    @cached_property
    def lettered_squares(self) -> Mapping[str, int]:
        """In every game, a1 is the bottom left corner as White sees the board."""
        lines = range(self.board.size)[:: 1 if self.fen_letters[Side.RED] == "W" else -1]
        return {
            f"{ascii_lowercase[lines[column]]}{lines[row] + 1}": square
            for (row, column), square in self.board.square_at.items()
        }

    @cached_property
    def spelling(self) -> Spelling:
        labels = {square: label for label, square in self.lettered_squares.items()}
        return Spelling(self.notation.capture_sign, labels if self.notation.letters else None)

    @property
    def default_draws(self) -> Draws:
        return next(iter(self.draws))

    def draw_rule(self, draws: Draws) -> DrawRule:
        """Programs may also play any game with no draws at all."""
        return _NO_DRAWS if draws == Draws.NONE else self.draws[draws]


_NO_DRAWS = DrawRule()
_AMERICAN = Rules(
    "american",
    label=_("American"),
    summary=_("stepping kings"),
    notation=Notation(pdn_tags={"GameType": "21"}, pdn_words="american|english"),
    draws={
        Draws.STANDARD: DrawRule(quiet_limit=20, men_make_progress=False, one_each=True),
        Draws.TOURNAMENT: DrawRule(quiet_limit=80, repetition=True),
    },
    ballots=american_openings.BALLOTS,
    opening_names=american_openings.NAMES,
)
_WHITE_FIRST = ("white", "black")

# The federations count in moves, and a move is a turn by each side.
_MOVES = 2
_ONE_OR_TWO_AGAINST_A_KING = EndingLimit(turns=5 * _MOVES, pieces=range(2, 4))
_KING_ON_THE_LONG_DIAGONAL = EndingLimit(
    reason=Reason.LONG_DIAGONAL, turns=5 * _MOVES, pieces=range(4, 5), diagonal=Diagonal.HELD_BY_LONE_KING
)


def _same_material(moves: int, pieces: range) -> EndingLimit:
    return EndingLimit(
        reason=Reason.SAME_MATERIAL, turns=moves * _MOVES, pieces=pieces, lone_king=False, restarts=True
    )


def _national_draws(quiet_moves: int, *endings: EndingLimit) -> Mapping[Draws, DrawRule]:
    return {Draws.TOURNAMENT: DrawRule(quiet_limit=quiet_moves * _MOVES, repetition=True, endings=endings)}


class Ruleset(Rules, ReprEnum):
    """A string enum, whose members have the fields of their `Rules`."""

    AMERICAN = _AMERICAN
    INTERNATIONAL = Rules(
        "international",
        label=_("International"),
        summary=_("flying kings, 8×8"),
        # With no GameType, other programs assume 10×10. This unassigned number describes our board instead.
        notation=Notation(
            pdn_tags={"GameType": "99,B,8,8,N1,0", "Ruleset": "flying-kings-8x8"},
            pdn_words="international|flying",
        ),
        draws=_AMERICAN.draws,
        kings_fly=True,
    )
    POOL = Rules(
        "pool",
        label=_("Pool"),
        summary=_("men capture backward"),
        notation=Notation(pdn_tags={"GameType": "23"}, pdn_words="pool"),
        draws=_national_draws(30, EndingLimit(turns=13 * _MOVES, pieces=range(4, 5), kings=3)),
        colours=("black", "white"),
        kings_fly=True,
        kings_land_to_capture=True,
        men_capture_backward=True,
    )
    RUSSIAN = Rules(
        "russian",
        label=_("Russian"),
        summary=_("men are crowned in mid-capture"),
        notation=Notation(
            pdn_tags={"GameType": "25"},
            pdn_words="russian",
            letters=True,
            capture_sign=":",
            examples=("c3-d4", "d4:b6:d8"),
        ),
        draws=_national_draws(
            15,
            _ONE_OR_TWO_AGAINST_A_KING,
            _KING_ON_THE_LONG_DIAGONAL,
            EndingLimit(turns=15 * _MOVES, pieces=range(4, 14), kings=3, restarts=True),
            _same_material(30, pieces=range(4, 6)),
            _same_material(60, pieces=range(6, 8)),
        ),
        board=Board(turned=True),
        colours=_WHITE_FIRST,
        kings_fly=True,
        kings_land_to_capture=True,
        men_capture_backward=True,
        crowns_in_passing=True,
    )
    BRAZILIAN = Rules(
        "brazilian",
        label=_("Brazilian"),
        summary=_("take the most pieces"),
        notation=Notation(
            pdn_tags={"GameType": "26"}, pdn_words="brazilian", letters=True, examples=("c3-d4", "d4xb6xd8")
        ),
        draws=_national_draws(
            20,
            _ONE_OR_TWO_AGAINST_A_KING,
            _KING_ON_THE_LONG_DIAGONAL,
            EndingLimit(turns=16 * _MOVES, pieces=range(4, 5)),
        ),
        board=Board(turned=True),
        colours=_WHITE_FIRST,
        kings_fly=True,
        kings_land_to_capture=True,
        men_capture_backward=True,
        capture_priority=(Priority.MOST_PIECES,),
    )
    ITALIAN = Rules(
        "italian",
        label=_("Italian"),
        summary=_("men never capture kings"),
        notation=Notation(pdn_tags={"GameType": "22"}, pdn_words="italian", examples=("22-19", "19x10x3")),
        draws=_national_draws(40),
        board=Board(mirrored=True, turned=True),
        colours=_WHITE_FIRST,
        men_capture_kings=False,
        capture_priority=(
            Priority.MOST_PIECES,
            Priority.BY_A_KING,
            Priority.MOST_KINGS,
            Priority.KINGS_EARLIEST,
        ),
    )
    SPANISH = Rules(
        "spanish",
        label=_("Spanish and Portuguese"),
        summary=_("flying kings, take the most"),
        notation=Notation(
            pdn_tags={"GameType": "24"},
            pdn_words="spanish|portuguese",
            other_game_types=("28",),
            examples=("10-14", "14x21x30"),
        ),
        draws=_national_draws(
            20,
            EndingLimit(
                turns=12 * _MOVES, pieces=range(4, 5), kings=3, diagonal=Diagonal.REACHED_BY_STRONGER_SIDE
            ),
        ),
        board=Board(mirrored=True),
        colours=_WHITE_FIRST,
        kings_fly=True,
        kings_land_to_capture=True,
        capture_priority=(Priority.MOST_PIECES, Priority.MOST_KINGS),
    )
    CZECH = Rules(
        "czech",
        label=_("Czech"),
        summary=_("kings capture first"),
        notation=Notation(
            pdn_tags={"GameType": "29"}, pdn_words="czech", letters=True, examples=("c3-d4", "d4xb6xd8")
        ),
        draws=_national_draws(15),
        board=Board(turned=True),
        colours=_WHITE_FIRST,
        kings_fly=True,
        kings_land_to_capture=True,
        capture_priority=(Priority.BY_A_KING,),
    )
    INTERNATIONAL_10 = Rules(
        "international-10",
        label=_("International 10×10"),
        summary=_("twenty men a side"),
        notation=Notation(
            pdn_tags={"GameType": "20"},
            pdn_words="international|10[x×]10|polish",
            results=("2-0", "0-2", "1-1"),
            examples=("32-28", "28x19x10"),
        ),
        draws=_national_draws(
            25,
            _ONE_OR_TWO_AGAINST_A_KING,
            # For three pieces against a king. It goes on if the king takes one of them.
            EndingLimit(turns=16 * _MOVES, pieces=range(2, 5)),
        ),
        board=Board(size=10, turned=True),
        rows_of_men=4,
        colours=_WHITE_FIRST,
        kings_fly=True,
        kings_land_to_capture=True,
        men_capture_backward=True,
        capture_priority=(Priority.MOST_PIECES,),
    )

    def __new__(cls, rules: Any) -> Self:
        member = str.__new__(cls, rules)
        vars(member).update(vars(rules), _value_=rules.code)
        return member

    def __init__(self, rules: Any) -> None:
        """`__new__` has filled the fields."""


DEFAULT_RULESET = Ruleset.AMERICAN
# Until there is a king, these two are one game, so the American ballots suit both.
PLAYED_FROM_THE_DECK = (Ruleset.AMERICAN, Ruleset.INTERNATIONAL)
