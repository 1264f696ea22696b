"""What a game can be found by: each position of its main line, its players, and a few facts.

Each term has a key of `KEY_BITS`. The keys are stored, so a change here needs a migration that drops every
index and clears each collection's `is_indexed`.
"""

import hashlib
import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache
from itertools import pairwise

from games.engine import Position, Ruleset, Side
from games.engine.board import CROWNING_ROW, DIAGONALS
from games.engine.notation import read_fen

KEY_BITS = 38
# A result is stored as its place here.
RESULTS = ("*", "1-0", "1/2-1/2", "0-1")
# The value of a position at which the game ended.
NO_MOVE = 0

_WORDS_OF_A_NAME = 5
_LETTERS_OF_A_WORD = 12
# Multiply-shift hashing: any odd number of 160 bits without a pattern would do.
_MULTIPLIER = 0x9E3779B97F4A7C15_F39CC0605CEDC834_1082276B
_PRODUCT = (1 << 160) - 1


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
    return int.from_bytes(hashlib.blake2b(text.encode(), digest_size=8).digest()) >> (64 - KEY_BITS)


def words_of(name: str) -> list[str]:
    """Without case or accents."""
    bare = "".join(c for c in unicodedata.normalize("NFKD", name.casefold()) if not unicodedata.combining(c))
    return [word[:_LETTERS_OF_A_WORD] for word in re.findall(r"[^\W_]+", bare)[:_WORDS_OF_A_NAME]]


def word_key(side: Side, start_of_word: str) -> int:
    return text_key(f"{side}:{start_of_word}")


@lru_cache(1024)
def _name_keys(side: Side, name: str) -> list[int]:
    return [word_key(side, word[: end + 1]) for word in words_of(name) for end in range(len(word))]


def position_key(ruleset: str, position: Position) -> int:
    return next(_positions(ruleset, position, ()))[0]


def move_value(move: str) -> int:
    """Its first and last square, in 16 bits, with a checksum that tells nearly all routes apart."""
    path = _path(move)
    route = sum(place * square for place, square in enumerate(path)) % 61
    return ((path[0] - 1) * 32 + path[-1] - 1) * 61 + route + 1


def _path(move: str) -> list[int]:
    return [int(square) for square in move.replace("x", "-").split("-")]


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
        key = (packed * _MULTIPLIER & _PRODUCT) >> (160 - KEY_BITS)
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
    path, passed = _path(move), 0
    for here, there in pairwise(path):
        run = next(run for run in DIAGONALS[here].values() if there in run)
        passed |= _bits(run[: run.index(there)])
    return _bits(path[:1]), _bits(path[-1:]), passed, move_value(move)
