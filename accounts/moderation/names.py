"""Whether a name or a title may be shown to strangers. docs/names.md has the rules."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache
from itertools import chain

from anyascii import anyascii
from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _

from accounts.models import OwnersWord
from accounts.moderation import posing, word_lists
from accounts.moderation.addresses import address_in
from accounts.moderation.lexicon import Lexicon
from accounts.moderation.readings import in_latin, readings, spelling

LONGEST = 100


class Kind(Enum):
    USERNAME = auto()
    NICKNAME = auto()
    TITLE = auto()


class Fault(models.TextChoices):
    LONG = "long", _("That name is too long. Please choose a shorter one.")
    RUDE = (
        "rude",
        _("Part of that name could be read as rude. Try another, or ask for it on the Contact page."),
    )
    ADDRESS = "address", _("That looks like a web address, and names cannot have one. Please choose another.")
    POSING = "posing", _("That name could be mistaken for the AI, a guest or staff. Please choose another.")
    OFFICIAL = "official", _("That name could be mistaken for the site’s own. Please choose another.")


@dataclass(frozen=True)
class Finding:
    fault: Fault
    # What matched. Only staff are shown it.
    word: str = ""


def fault_in(text: str, kind: Kind = Kind.USERNAME, *, by_staff: bool = False) -> Fault | None:
    finding = current().examine(text, kind, by_staff=by_staff)
    return finding.fault if finding else None


def current() -> "Filter":
    """The owner's words are read each time, so a change holds on every server at once."""
    return _filter(tuple(OwnersWord.objects.order_by("pk").values_list("text", "is_allowed")))


@lru_cache(1)
def _filter(words: tuple[tuple[str, bool], ...]) -> "Filter":
    return Filter(
        refused=[text for text, is_allowed in words if not is_allowed],
        allowed=[text for text, is_allowed in words if is_allowed],
    )


class Filter:
    def __init__(self, refused: Iterable[str] = (), allowed: Iterable[str] = ()) -> None:
        refused, allowed = list(refused), list(allowed)
        self._refused = Lexicon(refused)
        self._allowed_addresses = set(map(in_latin, allowed))
        innocent = [word for word in word_lists.own("innocent") if word not in refused]
        self._allowed = {
            one for word in allowed + innocent for one in (spelling(word), *readings(word)) if one
        }

    def examine(self, text: str, kind: Kind = Kind.USERNAME, *, by_staff: bool = False) -> Finding | None:
        """Staff may speak for the site."""
        if len(text) > LONGEST:
            return Finding(Fault.LONG)
        read = readings(text)
        for lexicon in (word_lists.rude(), self._refused):
            for word in chain(lexicon.literals_in(text), self._found(lexicon, read)):
                return Finding(Fault.RUDE, word)
        if address := address_in(text, self._allowed_addresses):
            return Finding(Fault.ADDRESS, address)
        if by_staff:
            return None
        if kind is Kind.TITLE:
            return next((Finding(Fault.OFFICIAL, word) for word in self._claims_of_title(read)), None)
        return next((Finding(Fault.POSING, word) for word in self._claims_of_name(read, kind)), None)

    def _claims_of_name(self, read: list[str], kind: Kind) -> Iterator[str]:
        own_names = (settings.SITE_NAME, settings.AI_NAME, settings.AI_NAME.removesuffix("AI"))
        # They pose in any script that spells their sound.
        sounded = [anyascii(one) for one in read if not one.isascii()]
        yield from self._found(posing.lexicon(posing.OFFICES, *own_names), read + sounded)
        roles = posing.ROLES | posing.VISITORS if kind is Kind.USERNAME else posing.ROLES
        yield from self._saying_only(read, roles)

    def _claims_of_title(self, read: list[str]) -> Iterator[str]:
        """A cup may be official, but the site's name may not lead a title or stand beside such a word."""
        yield from self._saying_only(read, posing.OFFICES)
        site, offices = posing.lexicon(frozenset(), settings.SITE_NAME), posing.lexicon(posing.OFFICES)
        has_office = any(self._found(offices, read))
        for reading in read:
            for word, span in site.find(reading):
                leads = reading[: span[0]] in {"", "the "}
                if (leads or has_office) and not self._is_allowed(reading, *span):
                    yield word

    def _saying_only(self, read: list[str], words: frozenset[str]) -> Iterator[str]:
        return (one for one in read if posing.says_only(one, words) and one not in self._allowed)

    def _found(self, lexicon: Lexicon, read: list[str]) -> Iterator[str]:
        for reading in read:
            yield from (word for word, span in lexicon.find(reading) if not self._is_allowed(reading, *span))

    def _is_allowed(self, reading: str, start: int, end: int) -> bool:
        """Whether an allowed word covers that part of the reading."""
        return any(word in reading[max(0, end - len(word)) : start + len(word)] for word in self._allowed)
