"""Keeps a request that makes something from making it twice, even across a crash.

A receipt is stored in the transaction that does the work, so there is never one without the other.
"""

from datetime import timedelta

from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac

from accounts.models import Receipt

KEPT_FOR = timedelta(days=1)


def key_for(*parts: object) -> str:
    """It is keyed, since a part may be a password or a guest's token."""
    return salted_hmac(__name__, ascii(parts), algorithm="sha256").hexdigest()


def find(key: str) -> str | None:
    return Receipt.objects.filter(key=key).values_list("location", flat=True).first()


def store(key: str, location: str, kept_for: timedelta = KEPT_FOR, message: str = "") -> None:
    """Raises IntegrityError if a copy of the request got there first, which undoes this one's work."""
    Receipt.objects.create(key=key, location=location, message=message, expires_at=timezone.now() + kept_for)


def form_key(request: HttpRequest) -> str:
    """The same for each copy of a form. Empty for a request that has no `form_id`."""
    return getattr(request, "form_key", "")


def store_for_form(request: HttpRequest, location: str, message: str = "") -> None:
    """The same form, sent again, is then redirected to `location` and never reaches its view."""
    if key := form_key(request):
        store(key, location, message=message)
