"""Reads settings from the environment. A bad value stops the start with a message that names it."""

import os
import re
import secrets
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult, urlsplit

import environ
import platformdirs
from django.core.exceptions import ImproperlyConfigured
from filelock import FileLock

_SWITCH = {"on": True, "true": True, "yes": True, "1": True} | dict.fromkeys(
    ("off", "false", "no", "0"), False
)


def text(name: str, default: str = "") -> str:
    return os.environ.get(name, "").strip() or default


def items(name: str) -> list[str]:
    return text(name).replace(",", " ").split()


def switch(name: str, *, default: bool) -> bool:
    value = text(name)
    if value and value.lower() not in _SWITCH:
        raise ImproperlyConfigured(f"{name} must be on or off, not {value!r}.")
    return _SWITCH.get(value.lower(), default)


def url(name: str, *schemes: str) -> SplitResult | None:
    if not text(name):
        return None
    try:
        parts = urlsplit(text(name))
        if parts.scheme in schemes and parts.port != 0:
            return parts
    except ValueError:
        pass
    # The value is not repeated: it may hold a password.
    raise ImproperlyConfigured(f"{name} must be a URL that starts with {':// or '.join(schemes)}://.")


def email_address(name: str) -> str:
    if text(name) and not re.fullmatch(r"[^@\s<>,]+@[^@\s<>,]+", text(name)):
        raise ImproperlyConfigured(f"{name} must be one email address, not {text(name)!r}.")
    return text(name)


def mail_server(name: str) -> dict[str, Any]:
    given = url(name, "smtp", "smtp+tls", "smtp+ssl")
    return environ.Env.email_url_config(text(name)) if given else {}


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
