"""Putting things in the staff's queue."""

from contextlib import suppress
from datetime import datetime, timedelta
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import User
from games.desk.models import About, Case, Complaint, Report
from games.desk.models.cases import GUEST_SIGN
from games.engine import Side
from games.engine.messages import gettext_noop as _
from games.errors import Refusal
from games.models import Match, Seat
from games.upkeep import tidying

MOST_WAITING_REPORTS = 100
REPORT_KEPT = timedelta(days=365)
_MOST_REPORTED_PLAYERS = 200


class ReportRefusal(Refusal):
    ENOUGH = "enough_reports", _("Staff already have {count} reports of this to read, so it needs no more.")


def title_of(subject: Any) -> str:
    if isinstance(subject, Match):
        people = (subject.seat[side] for side in Side if subject.seat[side].owner.key)
        names = (one.nickname or str(one.user or GUEST_SIGN) for one in people)
        return " – ".join(names)[:100] or subject.id
    return str(subject if isinstance(subject, User) else subject.name)[:100]


def of(subject: Any) -> Case:
    """Not saved, and so good only for its address and title."""
    return Case(about=About.of(subject), subject_id=str(subject.pk), title=title_of(subject))


def find(about: About, subject_id: str) -> Case | None:
    """Unsaved, if the desk has nothing on that subject yet."""
    with suppress(ValueError):  # The id of a player or a message must be a number.
        if subject := about.model.objects.filter(pk=subject_id).first():
            return Case.objects.on(subject).first() or of(subject)
    return Case.objects.filter(about=about, subject_id=subject_id).first()


def lock(subject: Any) -> Case:
    """Inside a transaction. The case is made if there is none, and gets the subject's present name."""
    case, _made = Case.objects.update_or_create(
        about=About.of(subject), subject_id=subject.pk, defaults={"title": title_of(subject)}
    )
    return case


def wait_from(case: Case, moment: datetime) -> None:
    case.waiting_since = min(case.waiting_since or moment, moment)
    case.save()


@transaction.atomic
def receive_message(message: Any) -> None:
    wait_from(lock(message), message.received_at)


@transaction.atomic
def report(subject: Any, complaint: Complaint, **details: Any) -> Report:
    case = lock(subject)
    if waiting_reports(case).count() >= MOST_WAITING_REPORTS and complaint != Complaint.ENGINE:
        raise ReportRefusal.ENOUGH.error(count=MOST_WAITING_REPORTS)
    made = case.reports.create(complaint=complaint, title=case.title, **details)
    wait_from(case, made.created_at)
    return made


def waiting_reports(case: Case) -> QuerySet[Report]:
    return case.reports.waiting()


@transaction.atomic
def flag_player(user_id: int) -> None:
    """For signs of engine help. It does nothing while an earlier flag waits."""
    player = User.objects.filter(pk=user_id).first()
    if player and not waiting_reports(lock(player)).filter(complaint=Complaint.ENGINE).exists():
        report(player, Complaint.ENGINE)


def reported_player_ids() -> list[int]:
    """The accounts that wait in the queue, and those in the games that do. A bot is an engine by right."""
    waiting = Case.objects.waiting().values_list("subject_id", flat=True)
    players, games = (
        list(waiting.filter(about=about)[:_MOST_REPORTED_PLAYERS]) for about in (About.PLAYER, About.GAME)
    )
    seated = Seat.objects.filter(match_id__in=games, user__isnull=False).values_list("user_id", flat=True)
    reported = dict.fromkeys([*map(int, players), *seated])
    bots = set(User.objects.filter(pk__in=reported, is_bot=True).values_list("pk", flat=True))
    return [player_id for player_id in reported if player_id not in bots]


def delete_old_reports() -> None:
    old = Report.objects.filter(created_at__lt=timezone.now() - REPORT_KEPT, case__waiting_since=None)
    tidying.delete_batch(old)
    # Its title names the players, and no action on a game needs undoing.
    tidying.delete_batch(Case.objects.filter(about=About.GAME, waiting_since=None, reports=None))
