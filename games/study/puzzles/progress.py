"""A visitor's puzzle record."""

from dataclasses import dataclass
from itertools import takewhile

from django.db import transaction
from django.utils import timezone

from accounts.visitors import Visitor
from games.study.models import Attempt
from games.study.puzzles.catalogue import Puzzle
from games.study.puzzles.sentences import Say


@dataclass(frozen=True)
class Progress:
    finished: frozenset[str]
    solved: int
    streak: int

    def __str__(self) -> str:
        return Say.PROGRESS(streak=self.streak, solved=self.solved)


def progress_of(visitor: Visitor) -> Progress:
    attempts = list(
        Attempt.objects.owned_by(visitor).order_by("-at").values_list("puzzle", "finished", "unaided")
    )
    unaided = [is_unaided for _, _, is_unaided in attempts]
    finished = frozenset(puzzle for puzzle, is_finished, _ in attempts if is_finished)
    return Progress(finished, solved=sum(unaided), streak=len(list(takewhile(bool, unaided))))


def note(visitor: Visitor, puzzle: Puzzle, *, finished: bool, aided: bool) -> None:
    """Only the first time through counts, so a puzzle cannot be repeated for the streak."""
    if not (finished or aided):
        return
    owner = {"user_id": visitor.user_id, "guest": visitor.guest}
    first = {"finished": finished, "unaided": not aided, "at": timezone.now()}
    attempt, _ = Attempt.objects.get_or_create(puzzle=puzzle.id, defaults=first, **owner)
    if finished and not attempt.finished:
        Attempt.objects.filter(pk=attempt.pk).update(finished=True)


@transaction.atomic
def hand_over(guest: Visitor, account: Visitor) -> None:
    """Where both have tried a puzzle, the account's attempt stands."""
    known = Attempt.objects.owned_by(account).values("puzzle")
    Attempt.objects.owned_by(guest).filter(puzzle__in=known).delete()
    Attempt.objects.owned_by(guest).update(user_id=account.user_id, guest="")
