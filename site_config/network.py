"""The names under which this machine can be reached."""

import ipaddress
import socket

import ifaddr

_EVERY_INTERFACE = {"0.0.0.0", "::"}
_VIRTUAL_ADAPTERS = ("docker", "br-", "veth", "virbr", "vmnet", "vethernet", "virtualbox", "hyper-v")


def in_url(host: str) -> str:
    return f"[{host}]" if ":" in host else host


def local_host(listening_on: str) -> str:
    """What to open on this machine."""
    return "127.0.0.1" if listening_on in _EVERY_INTERFACE else in_url(listening_on)


def network_hosts(listening_on: str) -> list[str]:
    """What other devices can open, the likeliest first."""
    if listening_on not in _EVERY_INTERFACE:
        is_loopback = listening_on in {"localhost", "::1"} or listening_on.startswith("127.")
        return [] if is_loopback else [in_url(listening_on)]
    found = [
        (adapter.nice_name.lower().startswith(_VIRTUAL_ADAPTERS), ipaddress.ip_address(entry.ip))
        for adapter in ifaddr.get_adapters()
        for entry in adapter.ips
        if isinstance(entry.ip, str)
    ]
    found.sort(key=lambda item: (item[0], not item[1].is_private))
    return [str(address) for _, address in found if not (address.is_loopback or address.is_link_local)]


def allowed_hosts(listening_on: str) -> list[str]:
    hosts = [in_url(listening_on), *network_hosts(listening_on)]
    if listening_on in _EVERY_INTERFACE:
        name = socket.gethostname().lower()
        hosts += [name, f"{name}.local"]
    return hosts
