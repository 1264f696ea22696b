"""Which tags name the two players. In the books, `Black` is the first mover and `White` the second."""

import re

# The words that programs use for the first and the second mover, the likeliest first.
_SIDES = [
    ("black", "white"),
    ("red", "white"),
    ("red", "black"),
    ("dark", "light"),
    ("1", "2"),
    ("first", "second"),
]
_FILLER = re.compile(r"player|name|_|^p(?=[12])")
_NO_NAME = ("", "?", "-")


def name_tags(tags: dict[str, str], white_first: bool = False) -> list[str]:
    """The tags that hold the first and the second mover's names. Either may be empty."""
    by_word: dict[str, str] = {}
    for tag, value in tags.items():
        if value.strip() not in _NO_NAME:
            by_word.setdefault(_FILLER.sub("", tag.lower()), tag)
    words = max(_SIDES, key=lambda pair: sum(word in by_word for word in pair))
    if white_first and words[1] in ("white", "light"):
        words = words[1], words[0]
    return [by_word.get(word, "") for word in words]


def names(tags: dict[str, str], white_first: bool = False) -> list[str]:
    return [tags.get(tag, "").strip() for tag in name_tags(tags, white_first)]


def by_the_book(tags: dict[str, str], white_first: bool = False) -> dict[str, str]:
    """The same tags, with the players under `Black` and `White`. Tags like `WhiteElo` follow their player."""
    first, second = name_tags(tags, white_first)
    if not white_first and first in ("Black", "") and second in ("White", ""):
        return tags
    prefixes = (
        {first or "White": "Black", second or "Black": "White"}
        if white_first
        else {first: "Black", second: "White"}
    )
    book: dict[str, str] = {}
    for tag, value in tags.items():
        if old := next((old for old in prefixes if old and tag.startswith(old)), None):
            book[(prefixes[old] + tag.removeprefix(old))[:41]] = value
        else:
            book.setdefault(tag, value)
    return book
