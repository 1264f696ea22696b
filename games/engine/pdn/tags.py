"""A game's tags, within limits."""

import re
from dataclasses import dataclass, field

MAX_LENGTH = 500
MAX_TAGS = 50
MAX_TOTAL = 4_000

# These say what the game is, so they are kept however many others come first.
_STANDARD = {name.lower(): name for name in ("Event", "Site", "Date", "Round", "Black", "White", "Result")}
_STANDARD |= {name.lower(): name for name in ("FEN", "GameType", "Variant", "Ruleset", "SetUp")}
# They cannot be shown, and JSON takes six bytes for each.
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f]")


def standard_name(name: str) -> str:
    return _STANDARD.get(name.lower(), name)


@dataclass(slots=True)
class Tags:
    kept: dict[str, str] = field(default_factory=dict)
    shortened: tuple[str, ...] = ()
    left_out: int = 0
    characters: int = 0

    def add(self, name: str, value: str) -> None:
        characters = self.characters + len(name) + min(len(value), MAX_LENGTH)
        if (len(self.kept) >= MAX_TAGS or characters > MAX_TOTAL) and name.lower() not in _STANDARD:
            self.left_out += 1
            return
        if len(value) > MAX_LENGTH and name not in self.shortened:
            self.shortened += (name,)
        self.kept[name], self.characters = _CONTROL.sub(" ", value[:MAX_LENGTH]), characters

    @property
    def note(self) -> str:
        """What was cut, if anything."""
        sentences = []
        if self.shortened:
            sentences.append(f"Tags cut to {MAX_LENGTH} characters: {', '.join(self.shortened)}.")
        if self.left_out:
            limit = f"{MAX_TAGS} tags or {MAX_TOTAL:,} characters"
            sentences.append(f"Tags left out, past the limit of {limit}: {self.left_out:,}.")
        return " ".join(sentences)
