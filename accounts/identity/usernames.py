"""Which usernames a visitor may take."""

import re
import unicodedata

import precis_i18n
from confusable_homoglyphs import categories
from django.core.exceptions import ValidationError
from django.db.models import Q
from django.utils.translation import gettext as _

from accounts import lookalikes
from accounts.models import FormerName, User
from accounts.moderation import names

SHORTEST, LONGEST = 2, 30

_PRECIS = precis_i18n.get_profile("UsernameCasePreserved")
_SEPARATORS = "_.-"
# Persian and the scripts of India need these inside words. PRECIS allows them only there.
_JOINERS = "\u200c\u200d"
# Of a name's characters, each written as a for a letter or digit, m for a mark, or itself for a separator.
_SHAPE = re.compile(r"(?:am{0,4}|[_.-])+")
# Digits and accents belong to every script, and these East Asian ones are written together with any other.
_MIXABLE = {"COMMON", "INHERITED", "HAN", "HIRAGANA", "KATAKANA", "HANGUL", "BOPOMOFO"}


def validate(username: str, for_user: User | None = None) -> str:
    """The name as it is to be stored. Raises unless it is allowed, and only `for_user` has one like it."""
    name = _normalised(username)
    if _mixes_scripts(name):
        raise ValidationError(_("Keep to one alphabet in each word. You can join two words with _ or -."))
    if fault := names.fault_in(name, by_staff=bool(for_user and for_user.is_staff)):
        raise ValidationError(fault.label)
    if not is_free(name, for_user):
        raise ValidationError(_("That name is taken, or looks like one that is. Please choose another."))
    return name


def is_free(name: str, for_user: User | None = None) -> bool:
    """A name that staff have taken away is free to nobody."""
    was_used = Q(skeleton=lookalikes.skeleton(name)) | Q(folded_name=lookalikes.folded(name))
    others = User.looking_like(name).exclude(pk__in=[for_user.pk] if for_user else [])
    return not (others.exists() or FormerName.objects.filter(was_used).exists())


def _normalised(typed: str) -> str:
    words = _("Use {least} to {most} letters and digits, in any alphabet, joined by _ - or . if you like.")
    misshapen = ValidationError(words.format(least=SHORTEST, most=LONGEST))
    # A letter may arrive as several characters, which normalising joins.
    if len(typed) > 4 * LONGEST:
        raise misshapen
    try:
        name: str = _PRECIS.enforce(typed)
    except UnicodeEncodeError as error:
        if error.reason.endswith("bidi_rule"):
            raise ValidationError(
                _(
                    "A name that is written from right to left must start with a letter, "
                    "end with a letter or digit, and have no letters that run the other way."
                )
            ) from error
        raise misshapen from error
    fits = SHORTEST <= len(name) <= LONGEST and name[0].isalnum() and name[-1] not in ".-"
    if not (fits and _SHAPE.fullmatch("".join(map(_kind, name)))):
        raise misshapen
    return name


def _kind(char: str) -> str:
    if char in _JOINERS or unicodedata.category(char).startswith("M"):
        return "m"
    return char if char in _SEPARATORS else "a" if char.isalnum() else "?"


def _mixes_scripts(name: str) -> bool:
    words = re.split(f"[{_SEPARATORS}]", name)
    return any(len({*map(categories.alias, word)} - _MIXABLE) > 1 for word in words)
