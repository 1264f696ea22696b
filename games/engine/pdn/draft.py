"""One game as it is being scanned: its tags and its tree of moves as written, within limits."""

import re
from dataclasses import dataclass, field

from games.engine import tree
from games.engine.errors import quote
from games.engine.messages import Message
from games.engine.pdn.record import PdnError
from games.engine.pdn.sentences import FileFault, GameFault, PdnWarning
from games.engine.pdn.tags import Tags
from games.engine.tree import Line

MAX_TURNS = 2_000

_MARK = re.compile(r"[!?]+|\*|\$\d+")
_MARK_OF_GLYPH = {glyph: mark for mark, glyph in tree.GLYPHS.items()}


@dataclass
class _Brackets:
    """They are open, and hold a variation or words."""

    # Their place in the text, and the length of the game's comments by then.
    start: int
    comments_length: int
    # The variation that they come straight after, if any.
    follows: Line[str] | None
    line: Line[str] = field(default_factory=Line)
    # "m" for each run of moves, and "w" for each run of words outside braces.
    runs: str = ""

    @property
    def is_variation(self) -> bool:
        """Words may lead to its moves, or follow them. Moves among words are part of a sentence."""
        return bool(self.line.moves) and len(self.runs) <= 2


@dataclass
class Draft:
    # Its place in the text. It ends where the next game starts.
    start: int = 0
    end: int = 0
    tags: Tags = field(default_factory=Tags)
    main: Line[str] = field(default_factory=Line)
    result: str = ""
    # What went wrong after the last move of `main`. It lacks that move's `number`, which the replay finds.
    fault: Message | None = None
    # The text from there to the game's end.
    unread: str = ""
    warnings: list[Message] = field(default_factory=list)
    # Words are a comment at a game's end ("Drawn"), but a fault with moves still to come.
    stray_word: str = ""
    numbered: bool = False
    semicolons_part_moves: bool = False
    _open: list[_Brackets] = field(default_factory=list)
    # The variation that has just been closed. Until the next move, a comment goes after it.
    _closed: Line[str] | None = None
    _variation_turns: int = 0
    _comments_length: int = 0

    def __bool__(self) -> bool:
        return bool(self.tags.kept or self.main.moves or self.fault)

    @property
    def depth(self) -> int:
        return len(self._open)

    @property
    def has_begun(self) -> bool:
        return bool(self.main.moves or self.numbered or self._open)

    @property
    def is_in_prose(self) -> bool:
        return bool(self._open) and "w" in self._open[-1].runs

    @property
    def _line(self) -> Line[str]:
        return self._open[-1].line if self._open else self.main

    def add_run(self, kind: str) -> None:
        if not self._open[-1].runs.endswith(kind):
            self._open[-1].runs += kind

    def fail(self, fault: Message) -> None:
        self.fault = self.fault or fault

    def warn(self, warning: Message) -> None:
        if warning not in self.warnings:
            self.warnings.append(warning)

    def add_moves(self, moves: list[str]) -> None:
        self._closed = None
        if self.fault:
            return
        if self._open:
            self.add_run("m")
            self._line.moves += moves[: max(0, tree.MAX_VARIATION_TURNS - self._variation_turns)]
            self._variation_turns += len(moves)
            if self._is_full:
                self.warn(PdnWarning.VARIATIONS_CUT(most=tree.MAX_VARIATION_TURNS))
        elif self.stray_word:
            self.fail(GameFault.STRAY_WORD(word=quote(self.stray_word)))
        else:
            self.main.moves += moves
            if len(self.main.moves) > MAX_TURNS:
                del self.main.moves[MAX_TURNS:]
                self.fail(GameFault.TOO_LONG(most=MAX_TURNS))

    @property
    def _is_full(self) -> bool:
        return self._variation_turns > tree.MAX_VARIATION_TURNS

    @property
    def _ignores_notes(self) -> bool:
        """They would be about a move that was left out."""
        return bool(self.fault) or (self._is_full and bool(self._open))

    def add_marks(self, text: str) -> None:
        line = self._line
        if self._ignores_notes or not line.moves:
            return
        marks = line.annotate(len(line.moves) - 1).marks
        for found in _MARK.findall(text):
            mark = _MARK_OF_GLYPH.get(found, found) if found[0] == "$" else found[:2]
            if mark not in marks:
                marks.append(mark)
        if len(marks) > tree.MAX_MARKS:
            del marks[tree.MAX_MARKS :]
            self.warn(PdnWarning.MARKS_CUT(most=tree.MAX_MARKS))

    def add_comment(self, text: str) -> None:
        line = self._line
        if self._ignores_notes or not (text := tree.plain_comment(text[: 4 * tree.MAX_COMMENT_LENGTH])):
            return
        if self._closed:
            self._closed.after = self._extended(self._closed.after, text)
        else:
            owner = line.annotate(len(line.moves) - 1) if line.moves else line
            owner.comment = self._extended(owner.comment, text)

    def _extended(self, comment: str, text: str) -> str:
        added = f" {text}" if comment else text
        room = min(tree.MAX_COMMENT_LENGTH - len(comment), tree.MAX_COMMENTS_LENGTH - self._comments_length)
        if len(added) > room:
            added = added[:room].rstrip()
            self.warn(PdnWarning.COMMENTS_CUT(most=tree.MAX_COMMENT_LENGTH, total=tree.MAX_COMMENTS_LENGTH))
        self._comments_length += len(added)
        return comment + added

    def open_variation(self, at: int) -> None:
        if self.depth == tree.MAX_NESTING:
            raise PdnError(FileFault.TOO_DEEP(most=tree.MAX_NESTING))
        self._open.append(_Brackets(at, self._comments_length, self._closed))
        self._closed = None

    def close_variation(self, text: str, at: int) -> None:
        closed = self._open.pop()
        self._closed = closed.line if closed.is_variation and self._line.moves else closed.follows
        if closed.is_variation:
            self._line.annotate(max(0, len(self._line.moves) - 1)).variations.append(closed.line)
        elif at - closed.start > 2 and not self._is_full:
            self._comments_length = closed.comments_length
            self.add_comment(text[closed.start : min(at, closed.start + tree.MAX_COMMENT_LENGTH + 1)])
