"""Hands a match to `accounts`, and keeps on each seat what its player is to be told."""

from functools import partial

from django.db.models import OuterRef, Subquery

from accounts.identity.visitors import Visitor
from accounts.models import Rating, Unrated
from accounts.ratings.fair_play import why_casual
from accounts.ratings.results import Ai, Entrant, FinishedGame, record_result
from games.ai.levels import LEVELS
from games.engine import Draws, Side
from games.models import UNRECORDED, Match, Seat, Status
from games.play import level_ratings
from games.play.fair_play import require_no_contest, require_not_in_play  # noqa: F401

RECENT_GAMES = 10
ENOUGH_GAMES = 5


def show_rating(seat: Seat, match: Match) -> None:
    """Put the player's present rating on the seat."""
    if seat.ai_level:
        seat.rating = level_ratings.of(match.ruleset).get(seat.ai_level)
    elif seat.user_id and (
        rating := Rating.objects.filter(user_id=seat.user_id, ruleset=match.ruleset).first()
    ):
        seat.rating, seat.provisional = round(rating.rating), rating.provisional


def record(match: Match, *, as_guest: bool = False) -> None:
    """Call inside the transaction that ends the match, or that gives it to an account."""
    if match.reason in UNRECORDED or match.is_board_for_two:
        return
    assert match.finished_at
    casual_because = why_casual(
        is_rated=match.rated,
        had_guest=as_guest or match.guest_made_casual,
        is_continuation=bool(match.continues_id),
    )
    finished = FinishedGame(
        match_id=match.id,
        finished_at=match.finished_at,
        ruleset=match.ruleset,
        moves=match.move_list,
        winner=match.winner or None,
        reason=match.reason,
        assisted=match.assisted,
        entrants=(entrant(match, Side.RED), entrant(match, Side.BLACK)),
        casual_because=casual_because,
    )
    results = record_result(finished)
    for side, seat in match.seat.items():
        if result := results.get(side):
            seat.rating_change, seat.unrated_because = result.rating_change, result.unrated_because
            show_rating(seat, match)
        elif seat.user_id and seat.user_id == match.seat[side.opponent].user_id:
            seat.unrated_because = Unrated.SELF
        if level := match.seat[side.opponent].ai_level:
            seat.next_level = level + 1 if level + 1 in LEVELS and _has_outgrown(seat.owner, level) else None
        if not seat.ai_level:
            seat.save_player()


def entrant(match: Match, side: Side) -> Entrant:
    seat = match.seat[side]
    if not (level := seat.ai_level):
        return Entrant(side, seat.user_id)
    rating = level_ratings.of(match.ruleset).get(level)
    counts_as = partial(level_ratings.counts_as, match.ruleset, Draws(match.draws), level)
    return Entrant(side, ai_level=level, ai=Ai(rating, counts_as) if rating else None)


def _has_outgrown(player: Visitor, level: int) -> bool:
    ai_level = Seat.objects.filter(match=OuterRef("match"), ai_level__isnull=False).values("ai_level")
    games = (
        Seat.objects.owned_by(player)
        .filter(match__status=Status.OVER, match__continues=None)
        .exclude(match__reason__in=UNRECORDED)
        .alias(level=Subquery(ai_level))
        .filter(level=level)
        .order_by("-match__finished_at")
    )
    won = [side == winner for side, winner in games.values_list("side", "match__winner")[:RECENT_GAMES]]
    return len(won) >= ENOUGH_GAMES and 2 * sum(won) > len(won)
