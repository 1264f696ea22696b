"""The news that a row of the outbox stands for. It is worked out when it is sent, so it is never stale."""

from datetime import timedelta
from typing import Any

from django.utils import timezone

from accounts.identity.visitors import Visitor
from accounts.models import News, Notification
from accounts.notifications import outbox
from accounts.notifications.transport import NewsItem, Transport
from games import wording
from games.engine import Side
from games.engine.messages import Sentence
from games.engine.messages import gettext_noop as _
from games.errors import RefusedError
from games.models import Kind, Match, Source, Status
from games.news import duties, notices
from games.play import store, timing

_MOST_URGENT_FIRST = (
    News.DEADLINE,
    News.CHALLENGE,
    News.START,
    News.TURN,
    News.RESULT,
    News.OFFER,
    News.ROUND,
)
# A player who has the game open is given this long to show that they have seen the news.
WHILE_PRESENT = timedelta(minutes=10)


class GameNews(Sentence):
    CHALLENGE = _("A challenge from {opponent}")
    START = _("Your game against {opponent} has started")
    ROUND = _("Your round has started: you play {opponent}")
    TERMS = _("{terms}. You have {time} to answer.")
    TURN = _("Your move against {opponent}")
    DEADLINE = _("Time is running out against {opponent}")
    LAST_MOVE = _("They played {move}.")
    TIME_LEFT = _("You have {time} left.")


class OfferHeadline(Sentence):
    DRAW = _("Your opponent, {opponent}, offers a draw")
    TAKEBACK = _("Your opponent, {opponent}, asks for a takeback")
    DRAW_TAKEBACK = _("Your opponent, {opponent}, offers a draw and asks for a takeback")
    REMATCH = _("Your opponent, {opponent}, asks for a rematch")
    PLAY_ON = _("Your opponent, {opponent}, asks to play on")
    DECLINED_DRAW = _("Your opponent, {opponent}, declined the draw")
    DECLINED_TAKEBACK = _("Your opponent, {opponent}, declined the takeback")
    DECLINED_REMATCH = _("Your opponent, {opponent}, declined the rematch")
    DECLINED_PLAY_ON = _("Your opponent, {opponent}, declined to play on")


class OfferDetail(Sentence):
    """The same, for a game that goes on, under a headline that names the opponent."""

    DRAW = _("Your opponent offers a draw.")
    TAKEBACK = _("Your opponent asks for a takeback.")
    DRAW_TAKEBACK = _("Your opponent offers a draw and asks for a takeback.")
    DECLINED_DRAW = _("Your opponent declined the draw.")
    DECLINED_TAKEBACK = _("Your opponent declined the takeback.")


def take(transport: type[Transport], visitor: Visitor) -> tuple[outbox.Batch, Any] | None:
    """The player's news, and the message that the transport makes of it."""
    if not (batch := outbox.take(transport(visitor))):
        return None
    # One item for a game: a reminder says all that "your move" would.
    items: dict[str, NewsItem] = {}
    with batch.transport.writing():
        for row in sorted(batch.notifications, key=lambda row: _MOST_URGENT_FIRST.index(News(row.kind))):
            if item := _item(row):
                items.setdefault(row.subject_id, item)
        if items:
            return batch, batch.transport.compose(list(items.values()))
    outbox.settle(batch, was_sent=False)
    return None


def _item(row: Notification) -> NewsItem | None:
    """None if it is no longer true, or has been postponed."""
    if row.kind == News.ROUND and row.user_id:
        return next((one for one in duties.duties_of(row.user_id) if one.subject_id == row.subject_id), None)
    try:
        match = store.load(row.subject_id)
    except RefusedError:
        return None
    if row.kind == News.CHALLENGE:
        return _challenge(match)
    if not (side := next(iter(match.sides_of(Visitor(row.user_id, row.guest))), None)):
        return None
    is_live_news = row.kind == News.START or (row.kind == News.TURN and match.kind == Kind.LIVE)
    if is_live_news and (match.seat[side].present or match.status != Status.PLAYING):
        return None
    if is_live_news:
        return _start(match, side) if row.kind == News.START else _live_turn(match, side)
    is_fresh = timezone.now() < row.made_for + WHILE_PRESENT
    if match.seat[side].present and is_fresh and row.kind != News.DEADLINE:
        outbox.postpone(row, row.made_for)
        return None
    if row.kind == News.RESULT:
        headline, detail = wording.result(match, side)
        return NewsItem(News.RESULT, headline, [detail], match.get_absolute_url())
    return _offer(match, side) if row.kind == News.OFFER else _turn(match, side, row)


def _start(match: Match, side: Side) -> NewsItem:
    words = GameNews.ROUND if match.source == Source.TOURNAMENT else GameNews.START
    headline = words(opponent=wording.player(match, side.opponent))
    return NewsItem(News.START, headline, [wording.terms(match)], match.get_absolute_url())


def _live_turn(match: Match, side: Side) -> NewsItem | None:
    if match.state.turn is not side:
        return None
    headline = GameNews.TURN(opponent=wording.player(match, side.opponent))
    return NewsItem(News.TURN, headline, [wording.terms(match)], match.get_absolute_url())


def _offer(match: Match, side: Side) -> NewsItem | None:
    if not (code := _offer_code(match, side)):
        return None
    headline = OfferHeadline[code](opponent=wording.player(match, side.opponent))
    return NewsItem(News.OFFER, headline, [], match.get_absolute_url())


def _offer_code(match: Match, side: Side) -> str:
    """What the opponent asks of this side, or has declined. Empty if nothing."""
    offers = ("draw", "takeback", "rematch", "play_on")
    asked = "_".join(offer for offer in offers if match.offer(offer) == side.opponent)
    declined = match.declined_offer_of(side)
    return (asked or (declined and f"declined_{declined}")).upper()


def _challenge(match: Match) -> NewsItem | None:
    deadline = timing.of(match).deadline()
    if match.status != Status.WAITING or not deadline:
        return None
    headline = GameNews.CHALLENGE(opponent=wording.player(match, match.challenger_side))
    terms = GameNews.TERMS(terms=wording.terms(match), time=wording.time_left(deadline.at - timezone.now()))
    return NewsItem(News.CHALLENGE, headline, [terms], match.get_absolute_url())


def _turn(match: Match, side: Side, row: Notification) -> NewsItem | None:
    deadline = timing.of(match).deadline()
    if match.state.turn is not side or not deadline:
        return None
    kind, left = News(row.kind), deadline.at - timezone.now()
    if kind is News.DEADLINE and left > notices.REMINDER_BEFORE:
        outbox.postpone(row, deadline.at - notices.REMINDER_BEFORE)  # An outage has been credited.
        return None
    details = [GameNews.LAST_MOVE(move=match.move_list[-1])] if match.ply > match.opening_turns else []
    if code := _offer_code(match, side):
        details.append(OfferDetail[code]())
    details.append(GameNews.TIME_LEFT(time=wording.time_left(left)))
    headline = GameNews[kind.name](opponent=wording.player(match, side.opponent))
    return NewsItem(kind, headline, details, match.get_absolute_url())
