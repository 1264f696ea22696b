"""A link for other people's devices."""

from typing import Any

import segno
from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port
from django.utils.safestring import mark_safe

_THIS_MACHINE = {"localhost", "127.0.0.1", "[::1]", "0.0.0.0"}


def shared(request: HttpRequest, path: str) -> dict[str, Any]:
    # A link to localhost would lead the friend's device to itself.
    on_this_machine = split_domain_port(request.get_host())[0] in _THIS_MACHINE
    use_network = on_this_machine and settings.NETWORK_ORIGIN
    link = settings.NETWORK_ORIGIN + path if use_network else request.build_absolute_uri(path)
    qr = segno.make_qr(link, error="m").svg_inline(omitsize=True, light="#fff", border=3)
    return {"link": link, "qr": mark_safe(qr), "local_only": on_this_machine and not use_network}
