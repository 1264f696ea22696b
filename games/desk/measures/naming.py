"""Replacing the name of a player, a tournament, a collection, or a player in a tournament."""

from itertools import count
from typing import Any

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from accounts.identity import renaming, usernames
from accounts.models import User
from games.desk.measures import Details
from games.study.models import Collection
from games.tournaments import names
from games.tournaments.forms import LONGEST_NAME
from games.tournaments.models import Entry, Tournament
from games.tournaments.services import entries, store


def suggestion_for(subject: Any) -> str:
    """A plain name that staff can accept as it is."""
    if isinstance(subject, User):
        numbered = (f"Player{number}" for number in count(subject.pk))
        return next(name for name in numbered if usernames.is_free(name))
    return _("Tournament") if isinstance(subject, Tournament) else _("Collection")


def rename(subject: User | Tournament | Collection, name: str) -> Details:
    if isinstance(subject, User):
        old = subject.username
        if not subject.former_names.filter(name=name).exists():
            name = usernames.validate(name, for_user=subject)
    else:
        old, name = subject.name, names.tidy(name)
        if not 0 < len(name) <= LONGEST_NAME:
            raise ValidationError(_("Give a name of up to {count} characters.").format(count=LONGEST_NAME))
    if name == old:
        raise ValidationError(_("That is the name that it has now."))
    _set_name(subject, name, by_staff=True)
    return {"old": old, "new": name}


def undo_rename(subject: User | Tournament | Collection, details: Details) -> None:
    _require_unchanged(subject.username if isinstance(subject, User) else subject.name, details)
    _set_name(subject, details["old"], by_staff=False)


def _require_unchanged(name: str, details: Details) -> None:
    """Undoing must not wipe out a better name that has been chosen since."""
    if name != details["new"]:
        words = _("The name has been changed again since, to “{name}”. To go back, rename it to “{old}”.")
        raise ValidationError(words.format(name=name, old=details["old"]))


def _set_name(subject: User | Tournament | Collection, name: str, *, by_staff: bool) -> None:
    if isinstance(subject, User):
        renaming.rename(subject, name, may_choose=by_staff)
    elif isinstance(subject, Tournament):
        with store.changing(subject.id) as tournament:
            tournament.name = name
    else:
        Collection.objects.filter(id=subject.id).update(name=name)


def rename_entry(tournament: Tournament, entry_id: int) -> Details:
    entry = _entry(tournament, entry_id)
    taken = tournament.entries.values_list("name", flat=True)
    name = names.unused(_("Player"), [_("Player"), *taken])
    entries.set_name(entry, name)
    return {"entry": entry.pk, "old": entry.name, "new": name}


def undo_rename_entry(tournament: Tournament, details: Details) -> None:
    entry = _entry(tournament, details["entry"])
    _require_unchanged(entry.name, details)
    taken = tournament.entries.exclude(pk=entry.pk).values_list("name", flat=True)
    entries.set_name(entry, names.unused(details["old"], taken))


def _entry(tournament: Tournament, entry_id: int) -> Entry:
    if not (entry := tournament.entries.filter(pk=entry_id).first()):
        raise ValidationError(_("That player is no longer in the tournament."))
    return entry
