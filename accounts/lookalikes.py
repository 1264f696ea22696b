"""When two names are the same, and when one could be mistaken for the other.

`User` stores `folded` and `skeleton`, so a change to either needs a migration that fills them again.
"""

import unicodedata
from functools import lru_cache

from anyascii import anyascii

_ASCII_SHAPES = str.maketrans({"0": "O", "1": "l", "I": "l", "|": "l", "m": "rn", "w": "vv"})
# These small Cyrillic letters have the shapes of Latin capitals.
_SMALL_CAPITALS = str.maketrans("вкмнт", "bkmht")
_SEPARATORS = str.maketrans("", "", "_.-")


def folded(name: str) -> str:
    """The same for one name in any case, and however its accents are encoded."""
    return unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())


def outline(name: str) -> str:
    """The same for names that are drawn alike, such as Ian and lan. Case and accents count."""
    return "".join(map(prototype, visible(name))).translate(_ASCII_SHAPES)


def skeleton(name: str) -> str:
    """Stricter than `outline`: case, accents and separators do not count."""
    shapes = "".join(map(prototype, visible(name).translate(_SEPARATORS).translate(_SMALL_CAPITALS)))
    plain = "".join(map(unaccented, shapes)).lower()
    return plain.replace("i", "l").translate(_ASCII_SHAPES).lower()


def visible(text: str) -> str:
    """Decomposed, and without spaces or the characters that only guide a font."""
    decomposed = unicodedata.normalize("NFKD", text)
    return "".join(
        char
        for char in decomposed
        if not (char.isspace() or unicodedata.category(char) == "Cf" or "\ufe00" <= char <= "\ufe0f")
    )


@lru_cache(4096)
def prototype(char: str) -> str:
    """What stands for all the characters that Unicode lists as confusable with this one."""
    if char.isascii() or unicodedata.combining(char):
        return char
    # Importing it reads a megabyte, which a site with only English names never needs.
    from confusable_homoglyphs.confusables import confusables_data as table

    def alike(text: str) -> list[str]:
        # The table puts direction marks around what is written right to left.
        return [one["c"].strip("\u200e") for one in table.get(text) or table.get(f"\u200e{text}\u200e", [])]

    group = {char, *alike(char), *(other for one in alike(char) for other in alike(one))}
    # Unicode maps each member of a group to one of them, so that one has the most entries.
    return min(group, key=lambda one: (-len(alike(one)), one))


@lru_cache(4096)
def unaccented(char: str) -> str:
    """Nothing for an accent, and the plain form of a Latin letter such as ł."""
    if unicodedata.combining(char):
        return ""
    return anyascii(char) if unicodedata.name(char, "").startswith("LATIN") else char
