"""Hands a match to `accounts`, and keeps on each seat what its player is to be told."""

from django.db.models import OuterRef, Subquery

from accounts.identity.visitors import Visitor
from accounts.models import Rating, Result, Unrated, Verdict
from accounts.ratings import fair_play
from accounts.ratings.results import record_result
from games.ai.levels import LEVELS
from games.engine import Draws, Side
from games.models import UNRECORDED, Match, Seat, Status
from games.play import level_ratings

RECENT_GAMES = 10
ENOUGH_GAMES = 5


def show_rating(seat: Seat, match: Match) -> None:
    """Put the player's present rating on the seat."""
    if seat.ai_level:
        seat.rating = level_ratings.RATINGS[match.ruleset][seat.ai_level]
    elif seat.user_id and (
        rating := Rating.objects.filter(user_id=seat.user_id, ruleset=match.ruleset).first()
    ):
        seat.rating, seat.provisional = round(rating.rating), rating.provisional


def record(match: Match, *, as_guest: bool = False) -> None:
    """Call inside the transaction that ends the match, or that gives it to an account."""
    if match.reason in UNRECORDED or match.is_board_for_two:
        return
    accounts = {seat.user_id for seat in match.seat.values()}
    if len(accounts) > 1:  # Otherwise no account played, or one played both sides.
        results = [_result(match, seat, as_guest=as_guest) for seat in match.seat.values() if seat.user_id]
        ai = level_ratings.opponent(match.ruleset, Draws(match.draws), results[0].ai_level)
        for result in record_result(results, ai):
            seat = match.seat[Side(result.color)]
            seat.rating_change, seat.unrated_because = result.rating_change, result.unrated_because
            show_rating(seat, match)
    for side, seat in match.seat.items():
        if seat.user_id and len(accounts) == 1:
            seat.unrated_because = Unrated.SELF
        if level := match.seat[side.opponent].ai_level:
            seat.next_level = level + 1 if level + 1 in LEVELS and _has_outgrown(seat.owner, level) else None
        if not seat.ai_level:
            seat.save_player()


def _result(match: Match, seat: Seat, *, as_guest: bool) -> Result:
    assert match.finished_at
    assert seat.user_id
    opponent, had_guest = match.seat[Side(seat.side).opponent], as_guest or match.guest_made_casual
    casual = fair_play.why_casual(
        is_rated=match.rated,
        had_guest=had_guest,
        is_mixed=match.is_person_against_bot,
        is_continuation=bool(match.continues_id),
    )
    return Result(
        user_id=seat.user_id,
        match_id=match.id,
        finished_at=match.finished_at,
        ruleset=match.ruleset,
        color=seat.side,
        verdict={seat.side: Verdict.WIN, opponent.side: Verdict.LOSS}.get(match.winner, Verdict.DRAW),
        reason=match.reason,
        turns=len(match.move_list),
        opening=fair_play.opening_of(match.move_list),
        assisted=match.assisted,
        opponent_id=opponent.user_id,
        ai_level=opponent.ai_level,
        unrated_because=casual or "",
    )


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
