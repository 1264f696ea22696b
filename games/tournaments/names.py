"""The names that people type, and when two of them could be mistaken for each other."""

import unicodedata
from collections.abc import Iterable
from itertools import count

from accounts import lookalikes

LONGEST = 30
# Before `tidy`, which is slow for a long run of combining marks.
LONGEST_TYPED = 10 * LONGEST
# A deleted account's entry is stored under this, with a number after it if need be.
ANONYMOUS = "Anonymous"
# Pages and downloads put these where a name could stand.
_RESERVED = ("Bye", "Forfeit", ANONYMOUS, "You")

# Some scripts and emoji need these two between their characters.
_JOINERS = "\u200c\u200d"
# Letters and symbols that are drawn as nothing.
_BLANKS = "\u034f\u115f\u1160\u2800\u3164\uffa0"
# Cyrillic and Greek letters, in lower case, whose small or capital form passes for a Latin one.
_FOREIGN = str.maketrans("авеіјкмнорстухѕαβεζηικμνορτυχ", "abeijkmhopctyxsabezhikmnoptyx")


def tidy(typed: str) -> str:
    """On one line, with single spaces, and without marks that cannot be seen."""
    shown = (
        char
        for char in unicodedata.normalize("NFC", typed)
        if char.isspace() or char in _JOINERS or not _is_invisible(char)
    )
    name = " ".join("".join(shown).split())
    return name if key(name) else ""


def key(name: str) -> str:
    """The same for a name in any case and with any spacing."""
    return lookalikes.visible(lookalikes.folded(name)).translate(_FOREIGN)


def read_the_same(name: str, other: str) -> bool:
    """A class may have both a José and a Jose, or an Anna I and an Anna L, but not an Ian and a lan."""
    return key(name) == key(other) or lookalikes.outline(name) == lookalikes.outline(other)


def could_pose_as(name: str, username: str) -> bool:
    """Stricter than `read_the_same`: accents and punctuation do not count."""
    return key(name) == key(username) or _skeleton(name) == _skeleton(username)


def reserved_word(name: str) -> str:
    """The one that the name could be mistaken for, if any."""
    return next((word for word in _RESERVED if could_pose_as(name, word)), "")


def unused(name: str, taken: Iterable[str]) -> str:
    """The name, with a number after it if it needs one."""
    keys = set(map(key, taken))
    candidates = (name if number == 1 else f"{name} {number}" for number in count(1))
    return next(candidate for candidate in candidates if key(candidate) not in keys)


def _is_invisible(char: str) -> bool:
    return char in _BLANKS or unicodedata.category(char) in {"Cc", "Cf", "Cs"}


def _skeleton(name: str) -> str:
    letters = (char for char in lookalikes.visible(name) if unicodedata.category(char)[0] in "LMN")
    return lookalikes.skeleton("".join(letters))
