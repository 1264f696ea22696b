"""Figures as they are shown, in the reader's language."""

from django.template.defaultfilters import floatformat
from django.utils.translation import gettext as _


def number(value: float) -> str:
    """A small one keeps a decimal place, if it has one."""
    return floatformat(round(value, 1), "-1g" if value < 100 else "0g")


def duration(ms: float) -> str:
    if ms < 1000:
        return _("{number} ms").format(number=number(ms))
    return _("{number} s").format(number=number(ms / 1000))


def size(in_bytes: float) -> str:
    """In powers of ten, unlike Django's `filesizeformat`, so that a round number on an axis stays round."""
    if in_bytes < 10**9:
        return _("{number} MB").format(number=number(in_bytes / 10**6))
    return _("{number} GB").format(number=number(in_bytes / 10**9))
