"""Finds listed words in a text, however they are disguised."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

from accounts.moderation.readings import plain, spelling

# A word this long is found inside longer ones too. A shorter one would be found in too many names.
LONG = 7

# What is often joined to a rude word, as in "bigdick" or "dickheads".
_BEFORE = "(?:big|black|dumb|eat|fat|hot|huge|ilove|kiss|lick|little|mr|my|suck|super|the|ur|xx|your){0,2}"
_AFTER = (
    "(?:bag|boy|eater|face|girl|head|hole|hub|hunter|killer|kisser|licker|lord|lover|madre|master|star|sucker"
    "|breath|clown|lick|wad|wipe|xx|you|ed|ing)?s?"
)
# How many times more a letter may be repeated. Without a bound, a search would not be linear.
_STRETCH = 8


@dataclass(frozen=True)
class Word:
    text: str
    # As `readings` would give it, without spaces.
    letters: str
    is_found_inside: bool

    @cached_property
    def _patterns(self) -> list[re.Pattern[str]]:
        if self.is_found_inside:
            return [re.compile(self._body("")), re.compile(rf"(?<!\S){self._body(' ?')}(?!\S)")]
        # "Ana L" and "put a" are not disguises.
        initial = rf"(?!{self.letters[:3]} {self.letters[3]}(?!\S))" if len(self.letters) == 4 else ""
        return [re.compile(rf"(?<!\S){initial}{_BEFORE}{self._body(' ?')}{_AFTER}(?!\S)")]

    def spans(self, reading: str) -> Iterator[tuple[int, int]]:
        return (match.span() for pattern in self._patterns for match in pattern.finditer(reading))

    def _body(self, gap: str) -> str:
        runs = [(letter, len(list(run)) - 1) for letter, run in groupby(self.letters)]
        parts: list[str] = []
        for letter, repeats in runs:
            # A short word with a letter doubled is often a surname, unless names seldom double that letter.
            is_short = len(self.letters) <= 4 and not self.is_found_inside
            least = 2 if is_short and parts and not repeats and letter not in "iuy" else 1
            again = f"(?:{gap}{letter})"
            parts.append(f"{letter}{again}{{{repeats}}}(?:{again}{{{least},{_STRETCH}}})?")
        return gap.join(parts)


class Lexicon:
    def __init__(self, words: Iterable[str], found_inside: Iterable[str] = ()) -> None:
        self._words: dict[str, list[Word]] = defaultdict(list)
        # Entries with a digit, or with no letter, which no reading would show.
        self._literals: list[str] = []
        for texts, always in ((found_inside, True), (words, False)):
            for text in texts:
                letters = spelling(text).replace(" ", "")
                if not letters or re.search(r"\d", text):
                    self._literals.append(plain(text))
                else:
                    # Chinese, Japanese and Korean, from U+2E80 on, are written with few spaces or none.
                    is_found_inside = always or len(letters) >= LONG or min(letters) >= "\u2e80"
                    self._words[_squeezed(letters)].append(Word(text, letters, is_found_inside))
        self._beginnings = {key[:end] for key in self._words for end in range(1, len(key) + 1)}

    def literals_in(self, text: str) -> list[str]:
        shown = plain(text)
        return [literal for literal in self._literals if literal in shown]

    def find(self, reading: str) -> Iterator[tuple[str, tuple[int, int]]]:
        """Each word that is in the reading, with where it stands."""
        text, keys = _squeezed(reading.replace(" ", "")), {}
        for start in range(len(text)):
            end = start + 1
            while end <= len(text) and (key := text[start:end]) in self._beginnings:
                if key in self._words:
                    keys[key] = self._words[key]
                end += 1
        for words in keys.values():
            yield from ((word.text, span) for word in words for span in word.spans(reading))


def _squeezed(letters: str) -> str:
    return "".join([letter for letter, _ in groupby(letters)])
