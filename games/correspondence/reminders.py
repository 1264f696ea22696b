"""The news of a slow game: a turn, an offer, and the reminder before a deadline. See `news.notices`."""

from collections.abc import Set

from django.utils import timezone

from accounts.identity.visitors import Visitor
from accounts.models import News
from accounts.notifications import outbox
from games.engine import Side
from games.models import Match, Status
from games.models.match import OFFER_FIELDS
from games.news.notices import REMINDER_BEFORE, tell
from games.play import timing


def on_change(match: Match, changed: Set[str], **kwargs: object) -> None:
    if match.status == Status.PLAYING and changed & {"moves", "status"}:
        # An offer may outlast a move, so its row stays.
        outbox.discard(match.id, [News.CHALLENGE, News.TURN, News.DEADLINE])
        outbox.add(match.seat[match.state.turn].owner, News.TURN, match.id)
        add_reminder(match)
    for field in changed & OFFER_FIELDS:
        if maker := getattr(match, field):
            tell(match, Side(maker).opponent, News.OFFER)
    for side in Side:
        if "declined_offer" in changed and match.declined_offer_of(side):
            tell(match, side, News.OFFER)


def on_adoption(match: Match, account: Visitor) -> None:
    if match.status == Status.PLAYING and match.state.turn in match.sides_of(account):
        add_reminder(match)


def add_reminder(match: Match) -> None:
    if not (deadline := timing.of(match).deadline()):
        return  # It is the AI's turn.
    due = max(deadline.at - REMINDER_BEFORE, timezone.now())
    outbox.add(match.seat[match.state.turn].owner, News.DEADLINE, match.id, at=due)
