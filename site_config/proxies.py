"""Believes X-Forwarded-For and X-Forwarded-Proto, but only from the proxies that the settings name."""

import ipaddress
from typing import Any

from django.conf import settings


def as_the_visitor_sent_it(scope: dict[str, Any]) -> Any:
    if not (scope.get("client") and is_trusted(scope["client"][0])):
        return scope
    address = scope["client"][0]
    # Each proxy appends its peer. Anything left of the first stranger was written by that stranger.
    for hop in reversed(_values(scope, b"x-forwarded-for")):
        address = hop
        if not is_trusted(hop):
            break
    seen = scope | {"client": [address, 0]}
    if scope["type"] == "http" and _values(scope, b"x-forwarded-proto")[-1:] == ["https"]:
        seen["scheme"] = "https"
    return seen


def _values(scope: dict[str, Any], header: bytes) -> list[str]:
    lines = (value.decode("latin-1") for name, value in scope["headers"] if name == header)
    return [item.strip() for line in lines for item in line.split(",")]


def is_trusted(address: str) -> bool:
    try:
        parsed = ipaddress.ip_address(address)
    except ValueError:
        return False
    parsed = getattr(parsed, "ipv4_mapped", None) or parsed
    return any(parsed in network for network in settings.TRUSTED_PROXIES)
