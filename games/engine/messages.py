"""What the code has to say to a player, as a code and its arguments. Words are made only when it is shown."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import Enum
from string import Formatter
from typing import Any

from games.engine.board import Side
from games.engine.rulesets import Ruleset

_SENTENCES: dict[str, "type[Sentence]"] = {}


# These two only mark text for the catalogue. They stand in for Django's, which the engine cannot import.
def gettext_noop(text: str) -> str:
    return text


def ngettext_noop(singular: str, plural: str) -> tuple[str, str]:
    return singular, plural


_TITLE = gettext_noop("{name} ({summary})")


class Sentence(Enum):
    """A member is a code, and its value the English. Call it with the arguments. `count` picks the plural.

    A stored message names its class and member, so renaming either needs a migration.
    """

    def __init_subclass__(cls) -> None:
        assert cls.__name__ not in _SENTENCES, "A stored code must lead to one class."
        _SENTENCES[cls.__name__] = cls

    def __call__(self, **arguments: Any) -> "Message":
        return Message(self, arguments)


@dataclass(frozen=True, slots=True)
class SideName:
    """An argument that is shown as the side's colour, which depends on the ruleset and on the reader."""

    ruleset: Ruleset
    side: Side

    def __str__(self) -> str:
        return language.side_name(self.ruleset, self.side)

    def __format__(self, form: str) -> str:
        return format(language.side_name(self.ruleset, self.side), form)


@dataclass(frozen=True, slots=True)
class Message:
    """An argument is text, a number, a move, a `SideName`, another message, or a list of those."""

    code: Sentence
    arguments: Mapping[str, Any]

    def __str__(self) -> str:
        words = language.translate(self.code.value, self.arguments.get("count", 1))
        return language.vformat(words, (), self.arguments)

    def as_json(self) -> dict[str, Any]:
        arguments = {name: _to_json(value) for name, value in self.arguments.items()}
        return {"code": f"{type(self.code).__name__}.{self.code.name}", "arguments": arguments}

    @staticmethod
    def from_json(stored: Mapping[str, Any]) -> "Message":
        kind, code = stored["code"].split(".")
        arguments = {name: _from_json(value) for name, value in stored["arguments"].items()}
        return Message(_SENTENCES[kind][code], arguments)


def _to_json(value: Any) -> Any:
    match value:
        case Message():
            return value.as_json()
        case SideName(ruleset, side):
            return {"ruleset": ruleset, "side": side}
        case list() | tuple():
            return [_to_json(item) for item in value]
        case int() | float():
            return value
    return str(value)


def _from_json(value: Any) -> Any:
    match value:
        case {"code": _}:
            return Message.from_json(value)
        case {"ruleset": ruleset, "side": side}:
            return SideName(Ruleset(ruleset), Side(side))
        case list():
            return [_from_json(item) for item in value]
    return value


class English(Formatter):
    """A list is joined by commas, or as `{moves:and}` or `{moves:or}` asks.

    A ruleset is `{ruleset:label}` or `{ruleset:title}`, and a choice of them `{rulesets:titles}`.
    """

    def translate(self, words: str | tuple[str, str], count: int) -> str:
        return words if isinstance(words, str) else words[count != 1]

    def side_name(self, ruleset: Ruleset, side: Side) -> str:
        return ruleset.colour(side).title()

    def join(self, items: Sequence[str], conjunction: str) -> str:
        return f" {conjunction} ".join(items)

    def title(self, ruleset: Ruleset) -> str:
        """Its name where it stands alone. One that begins another's name is told apart by its summary."""
        name = self.translate(ruleset.label, 1)
        if any(other.label.startswith(f"{ruleset.label} ") for other in Ruleset):
            return self.translate(_TITLE, 1).format(name=name, summary=self.translate(ruleset.summary, 1))
        return name

    def format_field(self, value: Any, format_spec: str) -> str:
        if format_spec == "label":
            return self.translate(Ruleset(value).label, 1)
        if format_spec == "title":
            return self.title(Ruleset(value))
        if format_spec == "titles":
            return self.join([self.title(Ruleset(item)) for item in value], "or")
        if isinstance(value, list | tuple):
            items = [str(item) for item in value]
            return self.join(items, format_spec) if format_spec else ", ".join(items)
        return format(value, format_spec)


# On the site, `games.language` puts the reader's language in its place.
language = English()
