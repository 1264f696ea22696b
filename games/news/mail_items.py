"""What a mail says about a game. It is worked out when the mail is sent, so it is never out of date."""

from datetime import timedelta

from django.core.mail import EmailMessage
from django.utils import timezone

from accounts.identity.visitors import Visitor
from accounts.models import News, Notification
from accounts.notifications import mail, outbox
from accounts.notifications.mail import Item
from games import wording
from games.engine import Side
from games.errors import RefusedError
from games.lobby import challenges
from games.models import Match, Status
from games.my_games import agenda
from games.news import notices
from games.play import store, timing

_MOST_URGENT_FIRST = (News.DEADLINE, News.CHALLENGE, News.TURN, News.RESULT, News.OFFER, News.ROUND)
# A player who has the game open is given this long to show that they have seen the news.
WHILE_PRESENT = timedelta(minutes=10)


def take_mail(user_id: int) -> tuple[outbox.Batch, EmailMessage] | None:
    if not (batch := outbox.take(user_id)):
        return None
    # One item for a game: a reminder says all that "your move" would.
    items: dict[str, Item] = {}
    for row in sorted(batch.notifications, key=lambda row: _MOST_URGENT_FIRST.index(News(row.kind))):
        if item := _item(row):
            items.setdefault(row.subject_id, item)
    if not items:
        outbox.settle(batch, was_mailed=False)
        return None
    return batch, mail.compose(batch, list(items.values()))


def _item(row: Notification) -> Item | None:
    """None if it is no longer true, or has been postponed."""
    if row.kind == News.ROUND:
        return _duty(row)
    try:
        match = store.load(row.subject_id)
    except RefusedError:
        return None
    if row.kind == News.CHALLENGE:
        return _challenge(match)
    if not (side := next(iter(match.sides_of(Visitor(row.user_id))), None)):
        return None
    is_fresh = timezone.now() < row.made_for + WHILE_PRESENT
    if match.seat[side].present and is_fresh and row.kind != News.DEADLINE:
        outbox.postpone(row, row.made_for)
        return None
    if row.kind == News.RESULT:
        return Item(*wording.result(match, side), match.get_absolute_url())
    return _offer(match, side) if row.kind == News.OFFER else _turn(match, side, row)


def _duty(row: Notification) -> Item | None:
    duty = next((one for one in agenda.duties_of(row.user_id) if one.subject_id == row.subject_id), None)
    return Item(duty.words + duty.more, duty.detail, duty.url) if duty else None


def _offer(match: Match, side: Side) -> Item | None:
    if not (news := wording.offer(match, side)):
        return None
    opponent = wording.player(match, side.opponent)
    return Item(f"Your opponent, {opponent}, {news}", "", match.get_absolute_url())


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
    offer = f"Your opponent {news}. " if (news := wording.offer(match, side)) else ""
    detail = f"{last}{offer}You have {wording.time_left(left)} left."
    return Item(f"{headline} against {opponent}", detail, match.get_absolute_url())
