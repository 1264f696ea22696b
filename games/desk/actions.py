"""Taking a measure and undoing it, each in one transaction with its line of the log."""

from collections.abc import Callable
from datetime import datetime
from typing import Any, NamedTuple

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from games.desk import cases
from games.desk.measures import bans, listing, naming
from games.desk.models import About, Action, Case, Complaint, Measure


class Steps(NamedTuple):
    applies_to: set[About]
    # A case with any other complaint stays in the queue.
    answers: set[Complaint]
    take: Callable[..., dict[str, Any]]
    undo: Callable[[Any, dict[str, Any]], None]


_TITLED, _WORDS = {About.TOURNAMENT, About.COLLECTION}, {Complaint.OFFENSIVE, Complaint.SPAM}
_CHEATING = {Complaint.CHEATING, Complaint.ENGINE}
_STEPS = {
    Measure.RENAME: Steps({About.PLAYER, *_TITLED}, _WORDS, naming.rename, naming.undo_rename),
    # There may be more nicknames to replace.
    Measure.RENAME_ENTRY: Steps({About.TOURNAMENT}, set(), naming.rename_entry, naming.undo_rename_entry),
    Measure.UNLIST: Steps(_TITLED, _WORDS, listing.unlist, listing.undo_unlist),
    Measure.TAKE_OFF_LADDER: Steps({About.PLAYER}, _CHEATING, listing.take_off_ladder, listing.put_on_ladder),
    Measure.BAN: Steps({About.PLAYER}, set(Complaint), bans.ban, bans.lift),
}


@transaction.atomic
def take(case: Case, measure: Measure, staff: User, *choices: Any, last_seen: int | None = None) -> Action:
    """If it answers the reports, it takes them off the queue, up to the one `last_seen`."""
    case, details, waited_since, answers = _locked(case), {}, None, set(Complaint)
    if measure is Measure.DISMISS:
        if not case.waiting_since:
            raise ValidationError(_("It has been dealt with already."))
    else:
        if case.about not in _STEPS[measure].applies_to:
            raise ValidationError(_("That cannot be done to this kind of thing."))
        details, answers = _STEPS[measure].take(_subject_of(case), *choices), _STEPS[measure].answers
    if not cases.waiting_reports(case).exclude(complaint__in=answers).exists():
        waited_since, case.waiting_since = case.waiting_since, _first_unseen(case, last_seen)
    _save_with_title(case)
    return case.actions.create(
        measure=measure, details=details, waited_since=waited_since, staff=staff.username
    )


@transaction.atomic
def undo(action: Action, staff: User) -> None:
    """The case goes back to the queue if the action took it off."""
    case = _locked(action.case)
    action.refresh_from_db()
    if action.undone_at:
        raise ValidationError(_("That has been undone already."))
    if steps := _STEPS.get(Measure(action.measure)):
        steps.undo(_subject_of(case), action.details)
    if action.waited_since:
        cases.wait_from(case, action.waited_since)
    _save_with_title(case)
    action.undone_by, action.undone_at = staff.username, timezone.now()
    action.save()


def _locked(case: Case) -> Case:
    """A case that was opened by a search has no row yet."""
    defaults = {"title": case.title}
    rows = Case.objects.select_for_update()
    return rows.get_or_create(about=case.about, subject_id=case.subject_id, defaults=defaults)[0]


def _subject_of(case: Case) -> Any:
    if not (subject := case.find_subject()):
        raise ValidationError(_("It has been deleted."))
    return subject


def _save_with_title(case: Case) -> None:
    if subject := case.find_subject():
        case.title = cases.title_of(subject)
    case.save()


def _first_unseen(case: Case, last_seen: int | None) -> datetime | None:
    if last_seen is None:
        return None
    unseen = cases.waiting_reports(case).filter(pk__gt=last_seen).order_by("created_at").first()
    return unseen.created_at if unseen else None
