"""Splits text into games, each with its tags and the moves as written. Every pattern runs in linear time."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from games.engine.errors import quote
from games.engine.pdn.record import PdnError

MAX_NESTING = 50

SQUARE = r"(?:\d{1,2}(?!\d)|[a-hA-H][1-8])"
_DASH = r"(?:-{1,2}|[\u2010-\u2015\u2212\u00ad\uff0d])"
_GAP = r"[\s\u200b\u2060]{0,4}"
_MOVE = rf"{SQUARE}(?:{_GAP}(?:{_DASH}|[xX×:\u0445]){_GAP}{SQUARE})++"
_SCORE = r"(?:1/2|½|0[.,]5)"
_TOKEN = re.compile(
    rf"""
      (?P<skip>[\s\u200b-\u200f\u2060\ufeff\x1a,!?+\#.…|"“”]+ | \$\d+
        | ;(?=[ \t]*\d) | (?:;|(?<![^\n])%)[^\n]*)
    | (?P<tag>\[\s{{0,9}}(?P<name>[A-Za-z]\w{{0,40}}+)\s{{0,9}}
        (?:"(?P<quoted>(?:\\.|[^"\\\n])*+)"\s{{0,9}}|(?P<loose>[^\[\]]*+))\])
    | (?P<comment>\{{(?:[^}}\n]++|\n(?![ \t]{{0,9}}\[[A-Z]\w{{0,40}}[ ]["“]))*+(?P<closed>\}})?)
    | (?P<result>(?:{_SCORE}[ ]?{_DASH}[ ]?{_SCORE}|[012][ ]?(?:{_DASH}|:)[ ]?0
        |0[ ]?(?:{_DASH}|:)[ ]?[12]|1{_DASH}1)(?!\d) | \*)
    | (?P<move>{_MOVE})(?:(?!\w)|(?=[A-Za-z]{{3}}))\*?
    | (?P<number>\d{{1,4}})(?P<dots>[ ]?\.[ ]?\.\.|[ ]?…|\.|(?![^\s,)]))
    | (?P<open>\() | (?P<close>\))
    | (?P<word>[^\s{{(\[)]+|\[)
    """,
    re.VERBOSE,
)
_TWO_MOVES = re.compile(rf"(?<![\w-]){_MOVE}[\s,;]{{1,9}}(?:\d{{1,3}}\.\s?)?{_MOVE}")
_CHESS_MOVE = re.compile(r"(?:[KQRBN][a-h1-8]?x?[a-h][1-8]|[a-h](?:x[a-h])?[1-8]|O-O(?:-O)?)[+#!?]*")
_KNOWN_TAGS = {name.lower(): name for name in ("Event", "Site", "Date", "Round", "Black", "White", "Result")}
_KNOWN_TAGS |= {name.lower(): name for name in ("FEN", "GameType", "Variant", "Ruleset", "SetUp")}


@dataclass
class Draft:
    tags: dict[str, str] = field(default_factory=dict)
    moves: list[str] = field(default_factory=list)
    result: str = ""
    # What went wrong after the last of `moves`.
    fault: str = ""
    # Words are harmless at a game's end ("Drawn"), but not with moves still to come.
    stray_word: str = ""
    numbered: bool = False
    depth: int = 0

    def __bool__(self) -> bool:
        return bool(self.tags or self.moves or self.fault)

    def fail(self, fault: str) -> None:
        self.fault = self.fault or fault


def scan(text: str) -> Iterator[Draft]:
    draft, at, line_end = Draft(), 0, -1
    while at < len(text):
        token = _TOKEN.match(text, at)
        assert token
        at = token.end()
        if token["skip"]:
            continue
        if _starts_a_game(token, draft):
            yield _closed(draft)
            draft = Draft()
        if token["word"] and not (draft.moves or draft.numbered or draft.depth):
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
    if draft:
        yield _closed(draft)


def _starts_a_game(token: re.Match[str], draft: Draft) -> bool:
    if token["tag"]:
        is_plain_tag = token["quoted"] is not None or token["loose"].startswith(
            ("“", "„", "”", '"', "'", "‘")
        )
        if draft.moves or draft.numbered:
            return is_plain_tag
        return _tag_name(token) in draft.tags
    return token["number"] == "1" and token["dots"] == "." and len(draft.moves) > 1 and not draft.depth


def _take(token: re.Match[str], draft: Draft) -> None:
    if token["tag"] and not draft.moves:
        draft.tags[_tag_name(token)] = _tag_value(token)
    elif token["comment"] and not token["closed"]:
        draft.fail("a comment is never closed with }")
    elif token["open"]:
        draft.depth += 1
        if draft.depth > MAX_NESTING:
            raise PdnError(f"The file's variations are nested more than {MAX_NESTING} deep.")
    elif token["close"]:
        draft.depth = max(0, draft.depth - 1)  # Outside a variation it ends a move number, as in 1) 11-15.
    elif draft.depth:
        return
    elif token["result"]:
        draft.result = token["result"]
    elif token["number"]:
        draft.numbered = draft.numbered or bool(token["dots"])
        # A number with no dot must be the move's, or it is half of a move that lost its dash.
        if not token["dots"] and int(token["number"]) not in (
            len(draft.moves) // 2 + 1,
            (len(draft.moves) + 3) // 2,
        ):
            draft.fail(f"{quote(token['number'])} is not a move; write both squares, like 11-15")
    elif token["move"]:
        if draft.stray_word:
            draft.fail(f"{quote(draft.stray_word)} is not a move; put comments in braces")
        if not draft.fault:
            draft.moves.append(token["move"])
    elif word := token["word"]:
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


def _tag_name(token: re.Match[str]) -> str:
    return _KNOWN_TAGS.get(token["name"].lower(), token["name"])


def _tag_value(token: re.Match[str]) -> str:
    if token["quoted"] is not None:
        return re.sub(r'\\(["\\])', r"\1", token["quoted"])
    value = " ".join(token["loose"].split())
    return value[1:-1] if len(value) > 1 and value[0] in "\"'“”„‘«" and value[-1] in "\"'“”’»" else value
