"""Changing a username. The old one still signs its player in, and nobody else can take it."""

from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.signals import username_changed


def rename(user: User, name: str, *, may_choose: bool = False) -> None:
    """`name` is valid, or one that the account has had. With `may_choose`, they are asked for another."""
    former = user.username
    try:
        with transaction.atomic():
            user.former_names.create(name=former, folded_name=user.folded_name, skeleton=user.skeleton)
            if earlier := user.former_names.filter(name=name).first():
                # An old account's may have a suffix, which sets it apart from its look-alike.
                user.folded_name, user.skeleton = earlier.folded_name, earlier.skeleton
                earlier.delete()
            user.username, user.was_renamed, user.may_choose_name = name, True, may_choose
            user.save(update_fields=["username", "was_renamed", "may_choose_name"])
            username_changed.send(User, user=user, former=former)
    except IntegrityError as error:
        user.refresh_from_db()
        raise ValidationError(_("Another account has just taken that name.")) from error
