"""The browsers' push services. A subscription's address is a visitor's input, so no other is called."""

import re
from base64 import urlsafe_b64encode
from enum import Enum, auto
from urllib.parse import urlsplit

from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.conf import settings
from py_vapid import Vapid

from accounts.models import PushKey, PushSubscription

# Chrome and its kin, Chromium, Firefox, Safari and Edge.
_KNOWN_ORIGIN = re.compile(
    r"https://(fcm\.googleapis\.com|jmt17\.google\.com"
    r"|([a-z0-9-]+\.)+(push\.services\.mozilla\.com|push\.apple\.com|notify\.windows\.com))"
)
# The origin is all before the first slash, so no two parsers can disagree about the host.
_ADDRESS = re.compile(r"(?P<origin>https?://[a-z0-9.:-]+)/[A-Za-z0-9._~%:/?=&+-]*")
_TIMEOUT_SECONDS = 10


class Answer(Enum):
    TAKEN = auto()
    # The subscription has ended.
    GONE = auto()
    # This message will never be taken.
    REFUSED = auto()
    TRY_LATER = auto()


def is_known(endpoint: str) -> bool:
    if not (address := _ADDRESS.fullmatch(endpoint)):
        return False
    return bool(_KNOWN_ORIGIN.fullmatch(address["origin"])) or address["origin"] in settings.PUSH_SERVICES


def site_key() -> Vapid:
    """It is made on first use, which `serve` sees to as it starts."""
    key, _ = PushKey.objects.get_or_create(pk=1, defaults={"pem": _new_key})
    return Vapid.from_pem(key.pem.encode())


def public_key() -> str:
    """As a browser takes it."""
    point = site_key().public_key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return urlsafe_b64encode(point).decode().rstrip("=")


def send(subscription: PushSubscription, text: str, key: Vapid, seconds_to_live: int) -> Answer:
    """Blocks until the service answers."""
    # These take a quarter of a second to import, which a site with no subscriber need not spend.
    import pywebpush
    import requests

    if not is_known(subscription.endpoint):
        return Answer.GONE
    keys = {"p256dh": subscription.p256dh, "auth": subscription.auth}
    with requests.Session() as session:
        session.max_redirects = 0  # A redirect could lead anywhere.
        try:
            pywebpush.webpush(
                {"endpoint": subscription.endpoint, "keys": keys},
                text,
                vapid_private_key=key,
                vapid_claims={"sub": _contact()},
                headers={"Urgency": "high"},
                ttl=seconds_to_live,
                timeout=_TIMEOUT_SECONDS,
                requests_session=session,
            )
        except pywebpush.WebPushException as error:
            return _answer_to(error.status_code or 0)
        except requests.TooManyRedirects:
            return Answer.REFUSED
        except requests.RequestException:
            return Answer.TRY_LATER
    return Answer.TAKEN


def _answer_to(status: int) -> Answer:
    if status in (404, 410):
        return Answer.GONE
    return Answer.TRY_LATER if status == 429 or status >= 500 else Answer.REFUSED


def _new_key() -> str:
    key = Vapid()
    key.generate_keys()
    return str(key.private_pem().decode())


def _contact() -> str:
    """Whom a service can write to about the site. Apple refuses a local address."""
    site = urlsplit(settings.SITE_URL)
    if site.scheme == "https" and "." in (site.hostname or ""):
        return f"https://{site.hostname}"
    return f"mailto:{settings.OWNER_EMAIL or 'crownhead@localhost'}"
