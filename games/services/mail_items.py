"""What a mail says about a game. It is worked out when the mail is sent, so it is never out of date."""

from django.core.mail import EmailMessage
from django.utils import timezone

from accounts.models import News, Notification
from accounts.notifications import mail, outbox
from accounts.notifications.mail import Item
from accounts.visitors import Visitor
from games import timing, wording
from games.engine import Side
from games.errors import RefusedError
from games.models import Match, Status
from games.services import challenges, notices, store

_MOST_URGENT_FIRST = (News.DEADLINE, News.CHALLENGE, News.TURN, News.RESULT)


def take_mail(user_id: int) -> tuple[outbox.Batch, EmailMessage] | None:
    if not (batch := outbox.take(user_id)):
        return None
    # One item for a game: a reminder says all that "your move" would.
    items: dict[str, Item] = {}
    for row in sorted(batch.notifications, key=lambda row: _MOST_URGENT_FIRST.index(News(row.kind))):
        if item := _item(row):
            items.setdefault(row.match_id, item)
    if not items:
        outbox.settle(batch, was_mailed=False)
        return None
    return batch, mail.compose(batch, list(items.values()))


def _item(row: Notification) -> Item | None:
    """None if it is no longer true, or the player is looking at the game."""
    try:
        match = store.load(row.match_id)
    except RefusedError:
        return None
    if row.kind == News.CHALLENGE:
        return _challenge(match)
    side = next(iter(match.sides_of(Visitor(row.user_id))), None)
    if side is None or match.seat[side].present:
        return None
    if row.kind == News.RESULT:
        return Item(*wording.result(match, side), match.get_absolute_url())
    return _turn(match, side, row)


def _challenge(match: Match) -> Item | None:
    deadline = timing.of(match).deadline()
    if match.status != Status.WAITING or not deadline:
        return None
    challenger, left = wording.player(match, challenges.challenger_side(match)), deadline.at - timezone.now()
    detail = f"{wording.terms(match)}. You have {wording.time_left(left)} to answer."
    return Item(f"A challenge from {challenger}", detail, match.get_absolute_url())


def _turn(match: Match, side: Side, row: Notification) -> Item | None:
    deadline = timing.of(match).deadline()
    if match.state.turn is not side or not deadline:
        return None
    left, opponent = deadline.at - timezone.now(), wording.player(match, side.opponent)
    if row.kind == News.DEADLINE and left > notices.REMINDER_BEFORE:
        outbox.postpone(row, deadline.at - notices.REMINDER_BEFORE)  # An outage has been credited.
        return None
    headline = "Time is running out" if row.kind == News.DEADLINE else "Your move"
    last = f"They played {match.move_list[-1]}. " if match.ply > match.opening_turns else ""
    detail = f"{last}You have {wording.time_left(left)} left."
    return Item(f"{headline} against {opponent}", detail, match.get_absolute_url())
