"""An account has at most one email address. allauth keeps it in a table of its own, beside `User.email`."""

from allauth.account.models import EmailAddress
from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User


def validate_unused(email: str, user: User) -> None:
    if EmailAddress.objects.filter(email=email).exclude(user=user).exists():
        raise ValidationError(_("Another account already has this email address."))


@transaction.atomic
def replace_address(user: User, email: str) -> EmailAddress | None:
    """With an empty `email`, the account is left with none."""
    EmailAddress.objects.filter(user=user).delete()
    user.email = email
    user.save(update_fields=["email"])
    return EmailAddress.objects.create(user=user, email=email, primary=True) if email else None
