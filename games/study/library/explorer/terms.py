"""What a game can be found by: each position of its main line, its players, and a few facts.

Each term has a key of `KEY_BITS`. A position's key holds all of it, so no two positions share one. The keys
are stored, so a change here needs a migration that drops every index and clears each `is_indexed`.
"""

import hashlib
import re
import unicodedata
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache
from itertools import pairwise

from anyascii import anyascii

from games.engine import Position, Ruleset, Side
from games.engine.board import CROWNING_ROW, DIAGONALS
from games.engine.notation import read_fen

KEY_BITS = 102
# A result is stored as its place here.
RESULTS = ("*", "1-0", "1/2-1/2", "0-1")
# The value of a position at which the game ended.
NO_MOVE = 0

_WORDS_OF_A_NAME = 5
_LETTERS_OF_A_WORD = 12
_APOSTROPHE = re.compile("['`]")
# Multiplying by an odd number loses no bit, and spreads the positions evenly over the index's buckets.
_MULTIPLIER = 0x27_8DDE6E5F_D29F057C_E7301817
_KEY_MASK = (1 << KEY_BITS) - 1


class Fact(StrEnum):
    # Every game has this one, and its value is the year, or 0.
    GAME = "game"
    SET_UP = "set-up"
    ANNOTATED = "annotated"
    FAULT = "fault"
    REMARK = "remark"


@dataclass(frozen=True)
class Listing:
    """What is indexed of a game. Its moves are legal, and name every landing square."""

    ruleset: str | None
    fen: str
    moves: Sequence[str]
    result: str
    year: int = 0
    names: Sequence[str] = ("", "")
    facts: Sequence[Fact] = ()

    def terms(self) -> dict[int, int]:
        """Each key with its value. That of a position is the move played when it first stood."""
        terms = {text_key(Fact.GAME): self.year} | dict.fromkeys(map(text_key, self.facts), 0)
        for side, name in zip(Side, self.names, strict=True):
            terms |= dict.fromkeys(_name_keys(side, name), 0)
        for key, value in _positions(self.ruleset, _start(self.fen), self.moves) if self.ruleset else ():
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


def position_key(ruleset: str, position: Position) -> int:
    return next(_positions(ruleset, position, ()))[0]


def move_value(move: str) -> int:
    """A checksum of 32 bits. It has only to tell apart the legal moves of one position."""
    return zlib.crc32(move.encode())


def _bits(squares: Sequence[int] | frozenset[int]) -> int:
    return sum(1 << (square - 1) for square in squares)


_start = lru_cache(64)(read_fen)
_CROWNING = [_bits(CROWNING_ROW[side]) for side in Side]


def _positions(ruleset: str, start: Position, moves: Sequence[str]) -> Iterator[tuple[int, int]]:
    """On bit masks, which is several times quicker than the referee. The moves are known to be legal."""
    pieces, kings = [_bits(start.red), _bits(start.black)], _bits(start.kings)
    turn, flying = int(start.turn is Side.BLACK), int(ruleset == Ruleset.INTERNATIONAL)
    for move in (*moves, None):
        packed = pieces[0] | pieces[1] << 32 | kings << 64 | turn << 96 | flying << 97
        key = packed * _MULTIPLIER & _KEY_MASK
        if move is None:
            yield key, NO_MOVE
            return
        origin, target, passed, value = _masks(move)
        yield key, value
        captured = passed & pieces[1 - turn]
        is_king = kings & origin or target & _CROWNING[turn]
        pieces[turn] = pieces[turn] & ~origin | target
        pieces[1 - turn] &= ~captured
        kings = kings & ~(origin | captured) | (target if is_king else 0)
        turn = 1 - turn


@lru_cache(4096)
def _masks(move: str) -> tuple[int, int, int, int]:
    path, passed = [int(square) for square in move.replace("x", "-").split("-")], 0
    for here, there in pairwise(path):
        run = next(run for run in DIAGONALS[here].values() if there in run)
        passed |= _bits(run[: run.index(there)])
    return _bits(path[:1]), _bits(path[-1:]), passed, move_value(move)
