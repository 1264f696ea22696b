"""Moves what a guest owned to the account that they sign in to.

The transaction that signs them in stores a `Handover`. The moving is then done in short steps, which hold up
no other player and are safe to repeat. If the request is interrupted, a job takes the remaining steps.
"""

import logging
from datetime import timedelta

from django.contrib import messages
from django.db import OperationalError
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.identity.visitors import GUEST_TOKEN, Visitor
from accounts.models import Handover, User
from accounts.signals import guest_signed_in

logger = logging.getLogger(__name__)

STEPS_IN_A_REQUEST = 10
# The job takes no step until then.
_LEFT_TO_THE_REQUEST = timedelta(seconds=3)


def begin(request: HttpRequest, user: User) -> bool:
    """False if the visitor was no guest."""
    if token := request.session.pop(GUEST_TOKEN, ""):
        user.handovers.create(guest=token, due_at=timezone.now() + _LEFT_TO_THE_REQUEST)
    return bool(token)


def carry_out(request: HttpRequest, user: User) -> None:
    """Call it outside any transaction, once the user is signed in."""
    try:
        for _number in range(STEPS_IN_A_REQUEST):
            if not (handover := user.handovers.first()):
                return
            _step(handover)
    except OperationalError as error:
        logger.error("The hand-over to account %s was interrupted: %r", user.pk, error)
    messages.info(
        request, _("What you did as a guest is still being moved to your account. Nothing is lost.")
    )


def resume() -> None:
    """One step for the hand-over that has waited longest, so that a large one delays no other."""
    due = Handover.objects.filter(due_at__lt=timezone.now())
    if handover := due.order_by("due_at").first():
        due.filter(pk=handover.pk).update(due_at=timezone.now())
        _step(handover)


def _step(handover: Handover) -> None:
    guest, account = Visitor(guest=handover.guest), Visitor(handover.user_id)
    if not any(has_more for _, has_more in guest_signed_in.send(User, guest=guest, account=account)):
        handover.delete()
