"""Which usernames a visitor may take."""

import re

from django.conf import settings
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from accounts.models import User

_SHAPE = re.compile(r"[A-Za-z0-9](?:[A-Za-z0-9_.-]{0,28}[A-Za-z0-9_])")
_WORDS = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+")
_LOOK_ALIKES = str.maketrans("0134578l", "oieastbi")
# Refused as any word of a name.
_TITLES = "admin administrator moderator official staff"
# These are also surnames, first names and everyday words, so they pose only when the name says nothing else.
_ROLES = "anonymous bot computer guest mod root support system you"
_FILLERS = "a checkers level player real site team the user"


def validate(username: str, for_user: User | None = None) -> None:
    """Raises unless the name is allowed, and no account but `for_user` has one like it."""
    validate_shape(username)
    validate_no_posing(username)
    if User.named(username).exclude(pk=for_user and for_user.pk).exists():
        raise ValidationError(_("That name is taken, or looks like one that is. Please choose another."))


def validate_shape(username: str) -> None:
    # ASCII only: other alphabets have letters that pass for these.
    if not _SHAPE.fullmatch(username):
        raise ValidationError(
            _("Use 2 to 30 letters and digits (A to Z, 0 to 9), joined by _ - or . if you like.")
        )


def validate_no_posing(username: str) -> None:
    whole = _skeleton(username)
    # A digit may stand for a letter or for a number, so the name is split into words in each way.
    readings = [
        [username],
        [username.rstrip("0123456789")],
        _WORDS.findall(username),
        [word for word in re.split(r"[_.-]", username) if word and not word.isdigit()],
    ]
    names = {_skeleton(settings.AI_NAME), _skeleton(settings.SITE_NAME)} - {""}
    # A short name would be found inside too many innocent ones.
    has_name_inside = any(len(name) > 4 and name in whole for name in names)
    if has_name_inside or any(_poses(words, names) for words in readings):
        raise ValidationError(
            _("That name could be mistaken for the AI, a guest or staff. Please choose another.")
        )


def _poses(words: list[str], names: set[str]) -> bool:
    if any(_skeleton(word) in names or _is_among(word, _TITLES) for word in words):
        return True
    telling = [word for word in words if not _is_among(word, _FILLERS)]
    # "AI" is matched by its letters, since its look-alike is the name Al.
    return bool(telling) and all(word.lower() == "ai" or _is_among(word, _ROLES) for word in telling)


def _is_among(word: str, listed: str) -> bool:
    return _skeleton(word) in map(_skeleton, listed.split())


def _skeleton(text: str) -> str:
    return re.sub(r"[^a-z0-9]", "", text.lower()).translate(_LOOK_ALIKES)


VALIDATORS = [validate_shape, validate_no_posing]
