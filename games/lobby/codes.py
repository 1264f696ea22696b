"""Six-digit codes. Invitations and pages draw them from one stock. A code works in any language."""

import secrets
from collections.abc import Callable
from datetime import timedelta

from django.db import IntegrityError, transaction
from django.utils import timezone

from accounts.preferences import languages
from games.lobby.refusals import CodeRefusal
from games.models import Invitation, PageCode

_ATTEMPTS = 20


def draw(store: Callable[[str], object]) -> str:
    """Hands `store` a code that is not in use. If it raises `IntegrityError`, it is handed another."""
    for _ in range(_ATTEMPTS):
        code = f"{secrets.randbelow(1_000_000):06}"
        if page_of(code) or Invitation.objects.filter(code=code, is_open=True).exists():
            continue
        try:
            with transaction.atomic():
                store(code)
        except IntegrityError:
            continue
        return code
    raise CodeRefusal.NONE_FREE.error()


def give_to_page(path: str) -> str:
    return draw(lambda code: PageCode.objects.create(code=code, path=languages.neutral(path)))


def keep(code: str, path: str) -> str:
    """Undoes `release`. If the page's code has gone by then, it gets another."""
    is_kept = PageCode.objects.filter(code=code, path=languages.neutral(path)).update(expires_at=None)
    return code if is_kept else give_to_page(path)


def page_of(code: str) -> str | None:
    path = PageCode.objects.filter(code=code).values_list("path", flat=True).first()
    return path and languages.localised(path)


def release(path: str, after: timedelta = timedelta()) -> None:
    PageCode.objects.filter(path=languages.neutral(path)).update(expires_at=timezone.now() + after)
