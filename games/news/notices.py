"""Notes what a player has yet to see, for the site's badge and the outbox.

Each `on_` function but `on_change` runs inside the transaction that makes the news. The news waits until
`note_seen`. An open socket is no proof of that: its tab may be unattended, or its phone out of reach.
"""

from collections.abc import Iterable, Set
from datetime import timedelta

from django.db import transaction

from accounts.identity.visitors import Visitor
from accounts.models import News
from accounts.notifications import outbox
from games.engine import Side
from games.models import Kind, Limit, Match, Seat, Status
from games.news import changes
from games.play import store

REMINDER_BEFORE = timedelta(hours=12)
MOST_UNSEEN_RESULTS = 20


def on_challenge(match: Match) -> None:
    outbox.add(Visitor(match.challenged_id), News.CHALLENGE, match.id)
    changes.note([Visitor(match.challenged_id)])


def on_start(matches: Iterable[Match]) -> None:
    """For games that began while a player may have been elsewhere. One who comes to the board is not told."""
    players = [(seat.owner, match.id) for match in matches for seat in match.seat.values()]
    outbox.add_all(players, News.START, is_live=True)
    changes.note(player for player, _ in players)


def on_change(match: Match, changed: Set[str], **kwargs: object) -> None:
    """After the commit. A move between two who are both at the board costs no query here."""
    if not match.is_online:
        return
    if match.kind == Kind.SLOW or match.status != Status.PLAYING:
        changes.note([*(seat.owner for seat in match.seat.values()), Visitor(match.challenged_id)])
    elif away := [seat for seat in match.seat.values() if not seat.present]:
        changes.note(seat.owner for seat in away)
        if "moves" in changed and (mover := match.seat[match.state.turn]) in away:
            outbox.replace(mover.owner, News.TURN, match.id, is_live=True)


def on_finish(match: Match) -> None:
    outbox.discard(match.id)
    is_unanswered_challenge = match.challenged_id and (match.declined or match.missed_limit)
    was_slow_game = match.kind == Kind.SLOW and match.started_at
    if was_slow_game or is_unanswered_challenge or match.missed_limit == Limit.DAY:
        for side in Side:
            tell(match, side, News.RESULT)


def note_seen(match: Match, visitor: Visitor) -> None:
    """An offer of another game keeps this one on the badge until it is answered."""
    for side in match.sides_of(visitor):
        if not match.is_offered_next_game(side) and match.status == Status.OVER:
            unseen = Seat.objects.filter(pk=match.seat[side].pk, result_unseen=True)
            # Mostly it has been seen, and on SQLite an update would take the write lock.
            if unseen.exists():
                unseen.update(result_unseen=False)
                changes.note([visitor])
    outbox.discard_seen(visitor, [match.id])


def note_version_seen(match_id: str, visitor: Visitor, version: int) -> None:
    """Does nothing if the match has changed since, for that change is still news."""
    if not store.load(match_id).sides_of(visitor):
        return
    with transaction.atomic():
        store.lock(match_id)
        if (match := store.load(match_id)).version == version:
            note_seen(match, visitor)


def tell(match: Match, side: Side, kind: News) -> None:
    seat = match.seat[side]
    outbox.replace(seat.owner, kind, match.id)
    if match.status == Status.OVER and seat.owner.key:
        Seat.objects.filter(pk=seat.pk).update(result_unseen=True)
        marked = Seat.objects.owned_by(seat.owner).filter(result_unseen=True).order_by("-match__finished_at")
        oldest = list(marked.values_list("pk", flat=True)[MOST_UNSEEN_RESULTS:])
        Seat.objects.filter(pk__in=oldest).update(result_unseen=False)
