"""What a game can be found by: each position of its main line, its players, and a few facts.

Each term has a key of `KEY_BITS`, which are too many for two terms to share one by chance. The keys are
stored, so a change here needs a migration that builds the indexes again.
"""

import hashlib
import re
import unicodedata
import zlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cache, lru_cache
from typing import Any

from anyascii import anyascii

from games.engine import Position, Ruleset, Side
from games.engine.moves import moves_from
from games.engine.notation import read_fen, read_path

KEY_BITS = 102
# A result is stored as its place here.
RESULTS = ("*", "1-0", "1/2-1/2", "0-1")
# The value of a position at which the game ended.
NO_MOVE = 0

_WORDS_OF_A_NAME = 5
_LETTERS_OF_A_WORD = 12
_APOSTROPHE = re.compile("['`]")
_KEY_MASK = (1 << KEY_BITS) - 1


class Fact(StrEnum):
    # Every game has this one, and its value is the year, or 0.
    GAME = "game"
    SET_UP = "set-up"
    ANNOTATED = "annotated"
    FAULT = "fault"
    WARNING = "warning"


@dataclass(frozen=True)
class Listing:
    """What is indexed of a game. Its moves are legal, and name every landing square."""

    ruleset: Ruleset | None
    fen: str
    moves: Sequence[str]
    result: str
    year: int = 0
    names: Sequence[str] = ("", "")
    facts: Sequence[Fact] = ()
    # Of its positions. If they are not given, the moves are replayed.
    keys: Sequence[int] = ()

    def terms(self) -> dict[int, int]:
        """Each key with its value. That of a position is the move played when it first stood."""
        terms = {text_key(Fact.GAME): self.year} | dict.fromkeys(map(text_key, self.facts), 0)
        for side, name in zip(Side, self.names, strict=True):
            terms |= dict.fromkeys(_name_keys(side, name), 0)
        if ruleset := self.ruleset:
            keys = self.keys or [position_key(ruleset, one) for one in _replay(ruleset, self.fen, self.moves)]
            for key, value in zip(keys, [*map(move_value, self.moves), NO_MOVE], strict=False):
                terms.setdefault(key, value)
        return terms


def text_key(text: str) -> int:
    return int.from_bytes(hashlib.blake2b(text.encode(), digest_size=16).digest()) & _KEY_MASK


def words_of(name: str, apostrophe: str = "") -> list[str]:
    """In small ASCII letters, with each apostrophe replaced."""
    plain = _APOSTROPHE.sub(apostrophe, anyascii(unicodedata.normalize("NFC", name.casefold())).lower())
    return [word[:_LETTERS_OF_A_WORD] for word in re.findall("[a-z0-9]+", plain)[:_WORDS_OF_A_NAME]]


def word_key(side: Side, start_of_word: str) -> int:
    return text_key(f"{side}:{start_of_word}")


@lru_cache(1024)
def _name_keys(side: Side, name: str) -> list[int]:
    """O'Brien is found as one word and as two."""
    words = {*words_of(name), *words_of(name, apostrophe=" ")}
    return [word_key(side, word[: end + 1]) for word in words for end in range(len(word))]


def position_key(ruleset: Ruleset, position: Position) -> int:
    """A Zobrist hash: the sum of a random number for the turn, and one for each thing on each square."""
    turns, red, black, kings = _zobrist(ruleset)
    pieces = sum(map(red, position.red)) + sum(map(black, position.black)) + sum(map(kings, position.kings))
    return int(turns[position.turn] + pieces) & _KEY_MASK


@cache
def _zobrist(ruleset: str) -> tuple[Any, ...]:
    def keys(kind: str, values: Iterable[object]) -> dict[object, int]:
        return {value: text_key(f"{ruleset}/{kind}/{value}") for value in values}

    squares = Ruleset(ruleset).board.squares
    return keys("turn", Side), *(keys(kind, squares).__getitem__ for kind in (*Side, "king"))


def move_value(move: str) -> int:
    """A checksum of 32 bits. It has only to tell apart the legal moves of one position."""
    return zlib.crc32(move.encode())


_start, _path = lru_cache(64)(read_fen), lru_cache(4096)(read_path)


def _replay(ruleset: Ruleset, fen: str, written: Sequence[str]) -> Iterator[Position]:
    yield (position := _start(fen, ruleset))
    for path in (_path(text, ruleset) for text in written):
        if not (found := [move for move in moves_from(path[0], position, ruleset) if move.path == path]):
            return  # One damaged game must not stop the indexing of the others.
        yield (position := position.after(found[0]))
