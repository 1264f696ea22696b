"""What a visitor has going on, and which of it waits for them. Nothing here reads their past games."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime

from django.db.models import Prefetch, QuerySet

from accounts.identity.visitors import Visitor
from games.engine import Position, Side
from games.lobby import challenges
from games.models import CURRENT, Kind, Match, Seat, Source, Status
from games.news import duties
from games.play import open_games, timing

_NEVER = datetime.max.replace(tzinfo=UTC)


@dataclass(frozen=True)
class Entry:
    """A game, as one of its players sees it."""

    match: Match
    side: Side
    is_own_turn: bool = False

    @property
    def position(self) -> Position:
        """A ballot is not shown before its game starts."""
        state = self.match.state
        is_secret = self.match.status == Status.WAITING and self.match.opening_turns
        return state.ruleset.start if is_secret else state.position

    @property
    def deadline(self) -> timing.Deadline | None:
        return timing.of(self.match).deadline()


@dataclass(frozen=True)
class Waiting:
    """What the menu's badge counts. A game on one screen keeps nobody waiting, so it is left out."""

    # The games that wait for a move, and then the slow ones that wait for the answer to an offer.
    turns: list[Entry]
    challenges: list[Entry]
    results: list[Entry]
    duties: list[duties.Duty]
    # The games that began while the visitor was elsewhere, and that they have not opened since.
    started: list[Entry]

    def count_beside(self, path: str) -> int:
        """What the page at this path shows does not wait elsewhere."""
        urls = [entry.match.get_absolute_url() for entry in (*self.turns, *self.challenges, *self.results)]
        return sum(url != path for url in (*urls, *(duty.url for duty in self.duties)))


def unfinished(visitor: Visitor) -> list[Entry]:
    """The visitor's own turns first, and the soonest deadline first."""
    entries = []
    for match in _with_players(open_games.unfinished_of(visitor)).order_by("-updated_at"):
        if sides := match.sides_of(visitor):
            entries.append(Entry(match, sides[0], _is_turn_of(match, sides)))
    return sorted(entries, key=_urgency)


def challenges_to(visitor: Visitor) -> list[Entry]:
    received = _with_players(challenges.received_by(visitor)) if visitor.user_id else []
    return sorted((Entry(one, one.challenger_side.opponent) for one in received), key=_urgency)


def waiting_for(visitor: Visitor) -> Waiting:
    # This is on every page, and Django builds a query's text even if it knows that the answer is empty.
    if not visitor.key:
        return Waiting([], [], [], [], [])
    seats = list(Seat.objects.owned_by(visitor).filter(CURRENT).select_related("match"))
    online = [seat for seat in seats if seat.unfinished and seat.match.is_online]
    games = [Entry(seat.match, Side(seat.side), _is_turn_of(seat.match, [seat.side])) for seat in online]
    asked = [one for one in games if one.match.kind == Kind.SLOW and one.match.is_asked(one.side)]
    turns = [one for one in games if one.is_own_turn or one in asked]
    results = [Entry(seat.match, Side(seat.side)) for seat in seats if seat.result_unseen]
    return Waiting(
        turns=sorted(turns, key=_urgency),
        challenges=challenges_to(visitor),
        # One with an offer stays until that is answered, so it must not hide the others.
        results=sorted(results, key=lambda entry: entry.match.is_offered_next_game(entry.side)),
        duties=duties.duties_of(visitor.user_id) if visitor.user_id else [],
        started=[Entry(seat.match, Side(seat.side)) for seat in online if _has_missed_start(seat)],
    )


def _has_missed_start(seat: Seat) -> bool:
    """A tournament calls its players itself."""
    match = seat.match
    if not match.started_at or match.both_have_moved or match.source == Source.TOURNAMENT:
        return False
    return not (seat.present or (seat.left_at and seat.left_at >= match.started_at))


def _with_players(matches: QuerySet[Match]) -> QuerySet[Match]:
    seats = Prefetch("seats", Seat.objects.select_related("user"))
    return matches.select_related("challenged").prefetch_related(seats)


def _is_turn_of(match: Match, sides: Sequence[str]) -> bool:
    return match.status == Status.PLAYING and match.state.turn in sides


def _urgency(entry: Entry) -> tuple[bool, datetime, bool]:
    # The stored deadline needs no seats. On the AI's turn it is only the time of the job's next look.
    return not entry.is_own_turn, entry.match.deadline or _NEVER, not entry.match.is_online
