"""Hands a match to `accounts`, and keeps on each seat what its player is to be told."""

from datetime import timedelta
from functools import partial

from django.db.models import OuterRef, Subquery
from django.utils import timezone

from accounts.identity.visitors import Visitor
from accounts.models import Rating, Unrated
from accounts.ratings.results import Ai, Entrant, FinishedGame, record_result
from games.ai.levels import LEVELS
from games.engine import Draws, Ruleset, Side
from games.errors import RefusedError
from games.models import SLOW_SUFFIX, UNRECORDED, Match, Mode, Seat, Source, Status
from games.play.level_ratings import RATINGS, counts_as

RECENT_GAMES = 10
ENOUGH_GAMES = 5
RATED_GAME_IS_LIVE = timedelta(minutes=10)


def show_rating(seat: Seat, match: Match) -> None:
    """Put the player's present rating on the seat."""
    if seat.ai_level:
        seat.rating = RATINGS[Ruleset(match.ruleset)][seat.ai_level]
    elif seat.user_id and (
        rating := Rating.objects.filter(user_id=seat.user_id, ruleset=match.ruleset).first()
    ):
        seat.rating, seat.provisional = round(rating.rating), rating.provisional


def record(match: Match, *, as_guest: bool = False) -> None:
    """Call inside the transaction that ends the match, or that gives it to an account."""
    if match.reason in UNRECORDED or match.is_board_for_two:
        return
    assert match.finished_at
    casual_because = None if match.rated else Unrated.CASUAL
    if as_guest or match.guest_made_casual:
        casual_because = Unrated.GUEST
    if match.continues_id:
        casual_because = Unrated.CONTINUATION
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
    seat, ruleset = match.seat[side], Ruleset(match.ruleset)
    if not (level := seat.ai_level):
        return Entrant(side, seat.user_id)
    ai = Ai(level, RATINGS[ruleset][level], partial(counts_as, ruleset, Draws(match.draws), level))
    return Entrant(side, ai=ai)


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


def require_no_contest(visitor: Visitor) -> None:
    """The search advises nobody who is in a rated game or a tournament game, unless that is a slow one."""
    playing = Seat.objects.owned_by(visitor).filter(unfinished=True, match__status=Status.PLAYING)
    live = playing.exclude(match__time_control__endswith=SLOW_SUFFIX)
    if live.filter(match__source=Source.TOURNAMENT).exists():
        raise RefusedError(
            "in_tournament_game", "You are in a tournament game, so hints and analysis are off until it ends."
        )
    lately = timezone.now() - RATED_GAME_IS_LIVE
    if visitor.user_id and live.filter(match__rated=True, match__moved_at__gt=lately).exists():
        raise RefusedError(
            "in_rated_game",
            "Hints and analysis are off until your rated game ends, or is idle for ten minutes.",
        )


def require_not_in_play(visitor: Visitor, fen: str) -> None:
    """The search does not advise anyone on the current position of their online game."""
    online = Seat.objects.owned_by(visitor).filter(unfinished=True, match__mode=Mode.FRIEND)
    if online.filter(match__status=Status.PLAYING, match__fen=fen).exclude(match__moves="").exists():
        raise RefusedError(
            "not_allowed", "That is the position of your online game, so the engine stays silent."
        )
