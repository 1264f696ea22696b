"""Which change to a stored game may replace which, whatever order the requests arrive in."""

import re
from dataclasses import dataclass
from typing import Self

_NUMBERED = re.compile(r"(.+)-([0-9]{1,10})")


@dataclass(frozen=True)
class Version:
    """A page names its draft at random, and counts each change to it as a revision."""

    draft: str
    revision: int = 0

    def __str__(self) -> str:
        return f"{self.draft}-{self.revision}" if self.revision else self.draft

    @classmethod
    def parse(cls, text: str) -> Self:
        """A game that was never changed has the empty version."""
        found = _NUMBERED.fullmatch(text)
        return cls(found[1], int(found[2])) if found else cls(text)

    def includes(self, other: Self) -> bool:
        """It is the other, or was made from it, so it can replace the other with nothing lost."""
        return self.draft == other.draft and self.revision >= other.revision
