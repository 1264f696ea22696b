"""Reads settings from the environment. A bad value stops the start with a message that names it."""

import os
import re
import secrets
from contextlib import suppress
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from typing import Any

import environ
import platformdirs
from django.core.exceptions import ImproperlyConfigured
from filelock import FileLock

_env = environ.Env()
# A blank value counts as unset. A `$` is escaped, or a secret that starts with one would name a variable.
_env.ENVIRON = {
    name: value.strip().replace("$", r"\$") for name, value in os.environ.items() if value.strip()
}
_env.escape_proxy = True


def text(name: str, default: str = "") -> str:
    return str(_env.str(name, default))


def items(name: str) -> list[str]:
    """Separated by commas or spaces."""
    return [word for item in _env.list(name, default=[]) for word in item.split()]


def switch(name: str, *, default: bool) -> bool:
    # django-environ alone would take a misspelt "on" for off.
    if text(name).lower() not in ("", "on", "true", "yes", "1", "off", "false", "no", "0"):
        raise ImproperlyConfigured(f"{name} must be on or off, not {text(name)!r}.")
    return bool(_env.bool(name, default))


def has_url(name: str, *schemes: str) -> bool:
    """Whether it is set. It must then have one of these schemes."""
    if name not in _env:
        return False
    with suppress(ValueError):
        parts = _env.url(name)
        if parts.scheme in schemes and parts.port != 0:
            return True
    # The value is not repeated: it may hold a password.
    raise ImproperlyConfigured(f"{name} must be a URL that starts with {':// or '.join(schemes)}://.")


def origin(name: str) -> str:
    if has_url(name, "https", "http") and not re.fullmatch(r"https?://[A-Za-z0-9.:\[\]-]+/?", text(name)):
        raise ImproperlyConfigured(f"{name} must be the site's address alone, like https://checkers.example.")
    return text(name).rstrip("/")


def database(name: str) -> dict[str, Any]:
    return dict(_env.db_url(name)) if has_url(name, "postgresql", "postgres") else {}


def email_address(name: str) -> str:
    if text(name) and not re.fullmatch(r"[^@\s<>,]+@[^@\s<>,]+", text(name)):
        raise ImproperlyConfigured(f"{name} must be one email address, not {text(name)!r}.")
    return text(name)


def mail_server(name: str) -> dict[str, Any]:
    return dict(_env.email_url(name)) if has_url(name, "smtp", "smtp+tls", "smtp+ssl") else {}


def data_folder(name: str) -> Path:
    folder = Path(text(name, platformdirs.user_data_dir("crownhead", False))).expanduser().resolve()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(f"{name}: cannot use {folder} as a folder ({error.strerror}).") from error
    if not os.access(folder, os.W_OK):
        raise ImproperlyConfigured(f"{name}: {folder} is not writable.")
    return folder


def generated_secret(path: Path) -> str:
    """The key in this file, which is made on first use and readable by its owner only."""
    with FileLock(path.with_suffix(".lock")):
        path.touch(mode=0o600)
        if not path.read_text().strip():
            path.write_text(secrets.token_urlsafe(48))
        return path.read_text().strip()


def networks(name: str) -> list[IPv4Network | IPv6Network]:
    try:
        return [ip_network(item, strict=False) for item in items(name)]
    except ValueError as error:
        raise ImproperlyConfigured(f"{name} must list IP addresses or networks: {error}.") from error


def host_names(name: str) -> list[str]:
    for item in items(name):
        if not re.fullmatch(r"\*|[A-Za-z0-9.-]+|\[[0-9A-Fa-f:.]+\]", item):
            raise ImproperlyConfigured(f"{name} must list host names, with no scheme or port, not {item!r}.")
    return items(name)
