"""What a setting's value must look like. A bad one stops the start, with a message that names it."""

import os
import re
import secrets
from collections.abc import Callable, Mapping
from contextlib import suppress
from ipaddress import ip_network
from pathlib import Path
from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured
from filelock import FileLock

Rule = tuple[str, Callable[[str], object]]


def words(value: str) -> list[str]:
    return value.replace(",", " ").split()


def _url(*schemes: str) -> Rule:
    # The value is not repeated: it may hold a password.
    wanted = f"be a URL that starts with {':// or '.join(schemes)}://"
    return wanted, lambda value: urlsplit(value).scheme in schemes and urlsplit(value).port != 0


# django-environ alone would take a misspelt "on" for off.
_SWITCH = "be on or off, not {!r}", re.compile("on|true|yes|1|off|false|no|0", re.IGNORECASE).fullmatch
_EMAIL = "be one email address, not {!r}", re.compile(r"[^@\s<>,]+@[^@\s<>,]+").fullmatch
_HOST = re.compile(r"\*|[A-Za-z0-9.-]+|\[[0-9A-Fa-f:.]+\]")
_RULES: dict[str, Rule] = {
    "CROWNHEAD_DEBUG": _SWITCH,
    "CROWNHEAD_HTTPS": _SWITCH,
    "CROWNHEAD_RATE_LIMITS": _SWITCH,
    "CROWNHEAD_FROM_EMAIL": _EMAIL,
    "CROWNHEAD_OWNER_EMAIL": _EMAIL,
    "CROWNHEAD_EMAIL_URL": _url("smtp", "smtp+tls", "smtp+ssl"),
    "DATABASE_URL": _url("postgresql", "postgres"),
    "REDIS_URL": _url("redis", "rediss"),
    "CROWNHEAD_SITE_URL": (
        "be the site's address alone, like https://checkers.example",
        lambda value: re.fullmatch(r"https?://[A-Za-z0-9.:\[\]-]+/?", value) and urlsplit(value).port != 0,
    ),
    "CROWNHEAD_ALLOWED_HOSTS": (
        "list host names, with no scheme or port, not {!r}",
        lambda value: all(map(_HOST.fullmatch, words(value))),
    ),
    "CROWNHEAD_PUSH_SERVICES": (
        "list origins in lower case, like https://push.example, not {!r}",
        lambda value: all(re.fullmatch(r"https?://[a-z0-9.:-]+/?", word) for word in words(value)),
    ),
    "CROWNHEAD_TRUSTED_PROXIES": (
        "list IP addresses or networks, not {!r}",
        lambda value: all(ip_network(word, strict=False) for word in words(value)),
    ),
}


def checked(variables: Mapping[str, str]) -> dict[str, str]:
    """Without the blank ones, which count as unset."""
    given = {name: value.strip() for name, value in variables.items() if value.strip()}
    for name, (wanted, is_good) in _RULES.items():
        with suppress(ValueError):
            if name not in given or is_good(given[name]):
                continue
        raise ImproperlyConfigured(f"{name} must {wanted.format(given[name])}.")
    return given


def data_folder(path: str) -> Path:
    folder = Path(path).expanduser().resolve()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        cause = f"cannot use {folder} as a folder ({error.strerror})"
        raise ImproperlyConfigured(f"CROWNHEAD_DATA_DIR: {cause}.") from error
    if not os.access(folder, os.W_OK):
        raise ImproperlyConfigured(f"CROWNHEAD_DATA_DIR: {folder} is not writable.")
    return folder


def generated_secret(path: Path) -> str:
    """The key in this file, which is made on first use and readable by its owner only."""
    with FileLock(path.with_suffix(".lock")):
        path.touch(mode=0o600)
        if not path.read_text().strip():
            path.write_text(secrets.token_urlsafe(48))
        return path.read_text().strip()
