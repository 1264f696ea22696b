"""Which usernames a visitor may take."""

import re

from django.conf import settings
from django.core.exceptions import ValidationError

_SHAPE = re.compile(r"[A-Za-z0-9](?:[A-Za-z0-9_.-]{0,28}[A-Za-z0-9_])")
_WORDS = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+")
_LOOK_ALIKES = str.maketrans("0134578l", "oieastbi")
_ROLES = (
    "admin administrator anonymous bot computer guest mod moderator official root staff support system you"
)


def validate_shape(username: str) -> None:
    # ASCII only: other alphabets have letters that pass for these.
    if not _SHAPE.fullmatch(username):
        raise ValidationError(
            "Use 2 to 30 letters and digits (A to Z, 0 to 9), joined by _ - or . if you like."
        )


def validate_no_posing(username: str) -> None:
    whole = _skeleton(username)
    parts = {whole, _skeleton(username.rstrip("0123456789"))}
    parts |= {_skeleton(word) for word in _WORDS.findall(username) + re.split(r"[_.-]", username)}
    names = {_skeleton(settings.AI_NAME), _skeleton(settings.SITE_NAME)} - {""}
    # A short name would be found inside too many innocent ones.
    poses_as_ai = "ai" in {word.lower() for word in _WORDS.findall(username)}
    if (
        poses_as_ai
        or parts & (names | set(map(_skeleton, _ROLES.split())))
        or any(len(n) > 4 and n in whole for n in names)
    ):
        raise ValidationError(
            "That name could be mistaken for the AI, a guest or staff. Please choose another."
        )


def _skeleton(text: str) -> str:
    return re.sub(r"[^a-z0-9]", "", text.lower()).translate(_LOOK_ALIKES)


VALIDATORS = [validate_shape, validate_no_posing]
