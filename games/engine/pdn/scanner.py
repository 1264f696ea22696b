"""Splits text into games, each with its tags and the moves as written.

Every pattern runs in linear time. A repeated group costs memory for each round, so each has a bound.
Possessive quantifiers and atomic groups match wrongly in Python 3.11.2, so `(?=(?P<x>…))(?P=x)`
stands in for them.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from games.engine.errors import quote
from games.engine.pdn.record import PdnError
from games.engine.pdn.tags import Tags, standard_name

MAX_NESTING = 50
MAX_TURNS = 2_000
# 2 MB of real games have at most about 500,000.
MAX_TOKENS = 750_000

SQUARE = r"(?:\d{1,2}(?!\d)|[a-hA-H][1-8])"
_DASH = r"(?:-{1,2}|[\u2010-\u2015\u2212\u00ad\uff0d])"
_GAP = r"[\s\u200b\u2060]{0,4}"
_HOP = rf"{_GAP}(?:{_DASH}|[xX×:\u0445]){_GAP}{SQUARE}"
# Only the 18 inner squares can be jumped.
_MOVE = rf"{SQUARE}(?:{_HOP}){{1,18}}"
_SCORE = r"(?:1/2|½|0[.,]5)"
# Most of a file is like "2. 8-11 22-17 3. 4-8 ". Taking such a run as one token makes the scan far quicker.
# It leaves out "1.", which may start a game, and "1-1", which is a result.
_PLAIN_RUN = r"""(?:
    (?:(?!1\.)[0-9]{1,3}\.[ \n])? (?!1-1(?!\d)) [1-9][0-9]?(?:[-x][1-9][0-9]?){1,9} [ \n](?=[1-9])
){1,200}"""
_TOKEN = re.compile(
    rf"""[ \n]?(?:
      (?P<run>{_PLAIN_RUN})
    | (?P<skip>[\s\u200b-\u200f\u2060\ufeff\x1a,!?+\#.…|"“”]+ | \$\d+
        | ;(?=[ \t]*\d) | (?:;|(?<![^\n])%)[^\n]*)
    | (?P<tag>\[\s{{0,9}}(?=(?P<name>[A-Za-z]\w{{0,40}}))(?P=name)
        (?:\s{{0,9}}"(?P<quoted>[^"\\\n]*(?:\\.[^"\\\n]*){{0,1000}})"\s{{0,9}}|(?P<loose>[^\[\]]*))\])
    | (?P<comment>\{{[^}}]*?(?:(?P<closed>\}})|(?=\n[ \t]{{0,9}}\[[A-Z]\w{{0,40}}[ ]["“])|\Z))
    | (?P<result>(?:{_SCORE}[ ]?{_DASH}[ ]?{_SCORE}|[012][ ]?(?:{_DASH}|:)[ ]?0
        |0[ ]?(?:{_DASH}|:)[ ]?[12]|1{_DASH}1)(?!\d) | \*)
    | (?=(?P<move>{_MOVE}))(?P=move)(?:(?!\w)|(?=[A-Za-z]{{3}}))\*?
    | (?P<number>(?P<digits>\d{{1,4}})(?P<dots>[ ]?\.[ ]?\.\.|[ ]?…|\.|(?![^\s,)])))
    | (?P<open>\() | (?P<close>\))
    | (?P<word>[^\s{{(\[)]+|\[)
    )""",
    re.VERBOSE,
)
_TWO_MOVES = re.compile(
    rf"(?<![\w-])(?=(?P<first>{_MOVE}))(?P=first)[\s,;]{{1,9}}(?:\d{{1,3}}\.\s?)?{SQUARE}{_HOP}"
)
_ESCAPE = re.compile(r'\\(["\\])')
_CHESS_MOVE = re.compile(r"(?:[KQRBN][a-h1-8]?x?[a-h][1-8]|[a-h](?:x[a-h])?[1-8]|O-O(?:-O)?)[+#!?]*")


@dataclass
class Draft:
    tags: Tags = field(default_factory=Tags)
    moves: list[str] = field(default_factory=list)
    result: str = ""
    # What went wrong after the last of `moves`.
    fault: str = ""
    # Words are harmless at a game's end ("Drawn"), but not with moves still to come.
    stray_word: str = ""
    numbered: bool = False
    depth: int = 0

    def __bool__(self) -> bool:
        return bool(self.tags.kept or self.moves or self.fault)

    def fail(self, fault: str) -> None:
        self.fault = self.fault or fault

    def add_moves(self, moves: list[str]) -> None:
        if self.fault:
            return
        if self.stray_word:
            self.fail(f"{quote(self.stray_word)} is not a move; put comments in braces")
            return
        self.moves += moves
        if len(self.moves) > MAX_TURNS:
            del self.moves[MAX_TURNS:]
            self.fail(f"the game passes the limit of {MAX_TURNS:,} turns, so the rest is left out")


def scan(text: str) -> Iterator[Draft]:
    draft, at, line_end = Draft(), 0, -1
    tokens = 0
    while token := _TOKEN.match(text, at):
        if (tokens := tokens + 1) > MAX_TOKENS:
            raise PdnError(
                f"The file has more than {MAX_TOKENS:,} words and marks. Split it, and import the parts."
            )
        kind, at = token.lastgroup, token.end()
        if kind == "skip":
            continue
        if kind in ("tag", "number") and _starts_a_game(token, draft):
            yield _closed(draft)
            draft = Draft()
        if kind == "word" and not (draft.moves or draft.numbered or draft.depth):
            # A title or a note before the moves. Keep the line only if the moves are on it.
            if at > line_end:
                line_end = end if (end := text.find("\n", at)) >= 0 else len(text)
                at = at if _TWO_MOVES.search(text, at, min(line_end, at + 300)) else line_end
            if token["word"] == "[":
                draft.fail("a tag has no closing bracket")
            continue
        _take(token, draft)
        if draft.result:
            if draft:
                yield draft
                draft = Draft()
            else:  # A result with no game before it.
                draft.result, draft.stray_word, draft.numbered = "", "", False
    if draft:
        yield _closed(draft)


def _starts_a_game(token: re.Match[str], draft: Draft) -> bool:
    if token.lastgroup == "number":
        return token["number"] == "1." and len(draft.moves) > 1 and not draft.depth
    if draft.moves or draft.numbered:
        return token["quoted"] is not None or token["loose"].lstrip().startswith(tuple("“„”\"'‘"))
    return standard_name(token["name"]) in draft.tags.kept


def _take(token: re.Match[str], draft: Draft) -> None:
    match token.lastgroup:
        case "open":
            draft.depth += 1
            if draft.depth > MAX_NESTING:
                raise PdnError(f"The file's variations are nested more than {MAX_NESTING} deep.")
        case "close" if draft.depth:  # Outside a variation it ends a move number, as in 1) 11-15.
            draft.depth -= 1
        case "tag" if not draft.moves:
            draft.tags.add(standard_name(token["name"]), _tag_value(token))
        case "comment" if not token["closed"]:
            draft.fail("a comment is never closed with }")
        case _ if draft.depth:
            pass
        case "run":
            draft.numbered = draft.numbered or "." in token["run"]
            draft.add_moves([word for word in token["run"].split() if word[-1] != "."])
        case "move":
            draft.add_moves([token["move"]])
        case "result":
            draft.result = token["result"]
        case "number" if token["dots"]:
            draft.numbered = True
        case "number" if not draft.fault:
            # A number with no dot must be the move's, or it is half of a move that lost its dash.
            if int(token["digits"]) not in (len(draft.moves) // 2 + 1, (len(draft.moves) + 3) // 2):
                draft.fail(f"{quote(token['digits'])} is not a move; write both squares, like 11-15")
        case "word" if not draft.fault:
            _take_word(token["word"], draft)


def _take_word(word: str, draft: Draft) -> None:
    if _CHESS_MOVE.fullmatch(word):
        draft.fail(f"{quote(word)} is a chess move, and this site reads checkers")
    elif any(map(str.isdigit, word)):
        draft.fail(f"{quote(word)} is not a move")
    elif any(map(str.isalpha, word)):
        draft.stray_word = draft.stray_word or word


def _closed(draft: Draft) -> Draft:
    if draft.depth:
        draft.fail("a variation is never closed with )")
    return draft


def _tag_value(token: re.Match[str]) -> str:
    if token["quoted"] is not None:
        return _ESCAPE.sub(r"\1", token["quoted"]) if "\\" in token["quoted"] else token["quoted"]
    value = " ".join(token["loose"].split())
    return value[1:-1] if len(value) > 1 and value[0] in "\"'“”„‘«" and value[-1] in "\"'“”’»" else value
