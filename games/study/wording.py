"""Turns a code and its parameters into a sentence. Each feature keeps its own in `sentences.py`."""

from collections.abc import Callable
from enum import Enum
from string import Formatter
from typing import Any

from django.contrib.humanize.templatetags.humanize import apnumber
from django.template.defaultfilters import pluralize

# What may follow the colon in a sentence's `{parameter:format}`.
_FORMATS: dict[str, Callable[[Any], str]] = {
    "side": str.title,
    "moves": lambda line: ", ".join(map(str, line)),
    "words": lambda count: str(apnumber(count)),
    "turns": lambda count: f"{count} turn{pluralize(count)}",
    "pieces": lambda count: "a piece" if count == 1 else f"{apnumber(count)} pieces",
}


class _SentenceFormatter(Formatter):
    def format_field(self, value: Any, format_spec: str) -> str:
        if format_spec in _FORMATS:
            return _FORMATS[format_spec](value)
        return format(value, format_spec)


def fill(sentence: str, /, **parameters: object) -> str:
    return _SentenceFormatter().format(sentence, **parameters)


class Sentence(Enum):
    """A member's name is the code and its value the words. Call it with the parameters."""

    def __call__(self, **parameters: object) -> str:
        return fill(self.value, **parameters)
