"""Values that are stored as JSON text."""

import json
from typing import Any

from django.db import models

from games.engine.messages import Message, Sentence


class StoredText(Sentence):
    # A sentence from before codes were stored, if its code could not be found.
    AS_IT_WAS = "{text}"


class CompactEncoder(json.JSONEncoder):
    """By default an "é" would take six bytes."""

    def __init__(self, **options: Any) -> None:
        compact: dict[str, Any] = {"ensure_ascii": False, "separators": (",", ":")}
        super().__init__(**options | compact)

    def default(self, o: Any) -> Any:
        return o.as_json() if isinstance(o, Message) else super().default(o)


def compact(value: Any) -> str:
    return json.dumps(value, cls=CompactEncoder)


def messages_from(value: Any) -> Any:
    """From the JSON of one message, or of a list of them."""
    if isinstance(value, list):
        return [Message.from_json(one) for one in value]
    return Message.from_json(value) if isinstance(value, dict) else value


class TagsField(models.TextField):  # type: ignore[type-arg]
    """A dict. In a `JSONField`, PostgreSQL would reorder the keys."""

    def from_db_value(self, value: str, *args: Any) -> Any:
        return self.to_python(value)

    def to_python(self, value: Any) -> Any:
        return json.loads(value) if isinstance(value, str) else value

    def get_prep_value(self, value: Any) -> str:
        return value if isinstance(value, str) else compact(value)

    def value_to_string(self, obj: models.Model) -> str:
        return self.get_prep_value(self.value_from_object(obj))


class MessageField(TagsField):
    """A message, a list of them, or "" for none."""

    def to_python(self, value: Any) -> Any:
        return value and messages_from(super().to_python(value))
