"""What becomes of a visitor's games when they sign in, change browser or name, or close their account."""

from django.db import transaction

from accounts.identity.visitors import Visitor
from games.correspondence import reminders
from games.engine import Outcome, Reason, Side
from games.models import Kind, Match, Seat, Status
from games.play import records
from games.play.finish import finish
from games.play.store import commit, retry_on_conflict

ADOPTED_IN_A_STEP = 25


def unfinished_ids(visitor: Visitor) -> list[str]:
    return sorted(
        set(Seat.objects.owned_by(visitor).filter(unfinished=True).values_list("match_id", flat=True))
    )


def next_to_adopt(guest: Visitor) -> list[str]:
    """Games in play come first, since their clocks run. Then the others, oldest first."""
    oldest = Seat.objects.owned_by(guest).order_by("id").values_list("match_id", flat=True)
    return list(dict.fromkeys([*unfinished_ids(guest), *oldest[:ADOPTED_IN_A_STEP]]))


@retry_on_conflict
def adopt(match: Match, guest: Visitor, account: Visitor) -> Match:
    if not match.sides_of(guest):
        return match
    with transaction.atomic():
        # So that a game ending at this moment is recorded once: here, or by `finish`.
        commit(match, is_activity=False)
        for side in match.sides_of(guest):
            seat = match.seat[side]
            seat.user_id, seat.guest = account.user_id, ""
            records.show_rating(seat, match)
            seat.save_player()
        if match.status == Status.OVER:
            records.record(match, as_guest=True)
        elif match.kind == Kind.SLOW:
            reminders.on_adoption(match, account)
    return match


@retry_on_conflict
def reseat(match: Match, side: Side, player: Visitor, nickname: str) -> Match:
    with transaction.atomic():
        commit(match)
        seat = match.seat[side]
        seat.user_id, seat.guest, seat.nickname = player.user_id, player.guest, nickname
        seat.save(update_fields=["user", "guest", "nickname"])
    return match


@retry_on_conflict
def resend(match: Match) -> Match:
    """For when a player's name has changed, which is not stored with the match."""
    return commit(match, is_activity=False)


@retry_on_conflict
def give_up(match: Match, account: Visitor) -> Match:
    side = match.sides_of(account)[0]
    if match.status != Status.OVER:
        waiting = match.status == Status.WAITING
        finish(match, Outcome(None, Reason.ABORTED) if waiting else Outcome(side.opponent, Reason.RESIGNED))
    # Only for `match_changed`, which is sent after the account has been deleted.
    for seat in match.seat.values():
        if seat.owner == account:
            seat.user, seat.rating = None, None
    return match
