"""A game as a tree: a line of moves, any of which can carry marks, a comment and variations."""

import re
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

# For one game.
MAX_NESTING = 50
MAX_VARIATION_TURNS = 5_000
MAX_COMMENTS_LENGTH = 100_000
# For one move.
MAX_COMMENT_LENGTH = 10_000
MAX_MARKS = 6

# The marks that have a number among PDN's annotation glyphs. Any other glyph is kept as it is, like "$14".
GLYPHS = {"!": "$1", "?": "$2", "!!": "$3", "??": "$4", "!?": "$5", "?!": "$6", "*": "$7"}

_CONTROL = re.compile(r"[\x00-\x09\x0b-\x1f\x7f]")
_EMPTY_LINE = re.compile(r"\n[^\S\n]*\n")
# To a reader, a line that begins like a tag is the next game's.
_BREAK_BEFORE_TAG = re.compile(r'\n\n(?=\[[A-Z]\w{0,40} ["“])')
_SHAPES = re.compile(r" ?\[%c[as]l [^\]]{0,1000}\]")

# A `Move`, or a move as text.
M = TypeVar("M")


@dataclass
class Annotation(Generic[M]):
    """What is said of one move. Each variation begins with a move to play in its place."""

    marks: list[str] = field(default_factory=list)
    comment: str = ""
    variations: list["Line[M]"] = field(default_factory=list)

    def __bool__(self) -> bool:
        return bool(self.marks or self.comment or self.variations)


@dataclass
class Line(Generic[M]):
    """`comment` comes before the first move. `annotations` go by the index of their move."""

    moves: list[M] = field(default_factory=list)
    comment: str = ""
    annotations: dict[int, Annotation[M]] = field(default_factory=dict)
    # For a variation: the comment that follows its closing bracket.
    after: str = ""

    def annotate(self, index: int) -> Annotation[M]:
        return self.annotations.setdefault(index, Annotation())

    @property
    def size(self) -> int:
        """The turns of this line and of all its variations."""
        return len(self.moves) + sum(
            line.size for said in self.annotations.values() for line in said.variations
        )


def plain_comment(*parts: str) -> str:
    """An empty line parts paragraphs. PDN cannot hold a brace in a comment, so those become brackets."""
    text = _CONTROL.sub(" ", " ".join(parts)).replace("{", "[").replace("}", "]")
    paragraphs = (" ".join(paragraph.split()) for paragraph in _EMPTY_LINE.split(text))
    return _BREAK_BEFORE_TAG.sub(" ", "\n\n".join(filter(None, paragraphs)))


def without_shapes(comment: str) -> str:
    """The words alone. The analysis board also keeps its arrows and circles in a comment."""
    return _SHAPES.sub("", comment).strip()


def notes_as_json(line: Line[Any]) -> dict[str, Any]:
    """All but the line's own moves. What is empty is left out, so a bare game takes no room."""
    annotations = {str(index): _annotation_as_json(said) for index, said in line.annotations.items() if said}
    return _filled(comment=line.comment, annotations=annotations, after=line.after)


def _annotation_as_json(said: Annotation[Any]) -> dict[str, Any]:
    variations = [
        {"moves": " ".join(map(str, line.moves)), **notes_as_json(line)} for line in said.variations
    ]
    return _filled(marks=said.marks, comment=said.comment, variations=variations)


def _filled(**fields: Any) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value}


def from_json(moves: list[str], notes: dict[str, Any]) -> Line[str]:
    annotations = {
        int(index): Annotation(
            said.get("marks", []),
            said.get("comment", ""),
            [from_json(line["moves"].split(), line) for line in said.get("variations", [])],
        )
        for index, said in notes.get("annotations", {}).items()
    }
    return Line(moves, notes.get("comment", ""), annotations, notes.get("after", ""))
