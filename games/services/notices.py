"""Notes what a player has yet to see, for the site's badge and the outbox.

Each `on_` function runs inside the transaction that makes the news. A player who has the game open sees it
there, and is told nothing.
"""

from datetime import timedelta

from django.utils import timezone

from accounts.models import News
from accounts.notifications import outbox
from accounts.visitors import Visitor
from games import timing
from games.models import Limit, Match, Seat, Status

REMINDER_BEFORE = timedelta(hours=12)
MOST_UNSEEN_RESULTS = 20


def on_challenge(match: Match) -> None:
    outbox.add(match.challenged_id, News.CHALLENGE, match.id)


def on_slow_game_changed(match: Match) -> None:
    if match.status == Status.PLAYING:
        outbox.discard(match.id)
        if not (seat := match.seat[match.state.turn]).present:
            outbox.add(seat.user_id, News.TURN, match.id)
        _add_reminder(match)
    elif match.status == Status.OVER:
        # An offer of another game keeps this one on the badge until it is answered.
        for side, seat in match.seat.items():
            if seat.present:
                _mark_result(seat, unseen=match.is_offered_next_game(side))
            elif match.is_offered_next_game(side):
                _tell_result(seat)


def on_adoption(match: Match, account: Visitor) -> None:
    if match.status == Status.PLAYING and match.state.turn in match.sides_of(account):
        _add_reminder(match)


def on_finish(match: Match) -> None:
    outbox.discard(match.id)
    is_unanswered_challenge = match.challenged_id and (match.declined or match.missed_limit)
    if (match.is_slow and match.started_at) or is_unanswered_challenge or match.missed_limit == Limit.DAY:
        for seat in match.seat.values():
            _tell_result(seat)


def note_seen(match: Match, visitor: Visitor) -> None:
    for side in match.sides_of(visitor):
        if match.seat[side].result_unseen and not match.is_offered_next_game(side):
            _mark_result(match.seat[side], unseen=False)
    outbox.discard_seen(visitor.user_id, [match.id])


def _add_reminder(match: Match) -> None:
    if not (deadline := timing.of(match).deadline()):
        return  # It is the AI's turn.
    due = max(deadline.at - REMINDER_BEFORE, timezone.now())
    outbox.add(match.seat[match.state.turn].user_id, News.DEADLINE, match.id, at=due)


def _tell_result(seat: Seat) -> None:
    if seat.owner.key and not seat.present:
        _mark_result(seat, unseen=True)
        outbox.add(seat.user_id, News.RESULT, seat.match_id)


def _mark_result(seat: Seat, *, unseen: bool) -> None:
    Seat.objects.filter(pk=seat.pk).update(result_unseen=unseen)
    if unseen:
        marked = Seat.objects.owned_by(seat.owner).filter(result_unseen=True).order_by("-match__finished_at")
        oldest = list(marked.values_list("pk", flat=True)[MOST_UNSEEN_RESULTS:])
        Seat.objects.filter(pk__in=oldest).update(result_unseen=False)
