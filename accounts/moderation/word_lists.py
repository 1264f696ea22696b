"""The rude words: a published list for each language, and our corrections to them in `lists/`."""

import re
from functools import cache
from pathlib import Path

from anyascii import anyascii

from accounts.moderation.lexicon import Lexicon
from accounts.moderation.readings import spelling

LANGUAGES = ("english", "spanish", "portuguese", "russian", "italian", "dutch", "french")

# Russian is typed in Latin letters in several ways. anyascii knows the one with kh, y and ya.
_TYPINGS = [
    str.maketrans(table)
    for table in (
        {},
        {"х": "h"},
        {"х": "h", "й": "i", "я": "ia", "ю": "iu", "ё": "yo"},
        {"х": "h", "й": "j", "я": "ja", "ю": "ju", "ц": "c", "ж": "j"},
        {"х": "x", "ц": "c"},
        {"х": "x", "й": "i"},
    )
]


@cache
def rude() -> Lexicon:
    return Lexicon(_with_typings(published() + own("added")), own("found_inside"))


def published() -> list[str]:
    """Without the innocent words, and the disguises, that those lists hold."""
    # Importing it takes a tenth of a second, which the server's start can do without.
    from glin_profanity.data.dictionary import dictionary

    ignored = set(map(spelling, own("ignored")))
    words = (word for language in LANGUAGES for word in dictionary.get_words(language))
    return [word for word in words if spelling(word) not in ignored and not re.search(r"[\d@$!*&]", word)]


def own(name: str) -> list[str]:
    """The entries of one of our lists, which are separated by commas."""
    text = (Path(__file__).parent / "lists" / f"{name}.txt").read_text(encoding="utf-8")
    return [word.strip() for word in re.split("[,\n]", re.sub("#.*", "", text)) if word.strip()]


def _with_typings(words: list[str]) -> list[str]:
    innocent = set(own("ignored"))
    russian = [word for word in words if re.search("[а-я]", word)]
    typed = (anyascii(word.translate(table)).replace("'", "") for word in russian for table in _TYPINGS)
    return words + [word for word in dict.fromkeys(typed) if word not in innocent]
