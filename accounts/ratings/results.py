"""Records a finished game, and moves each player's rating as far as `fair_play` allows."""

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime

from django.db import transaction

from accounts import glicko
from accounts.glicko import Glicko
from accounts.models import Rating, Result, Unrated, Verdict
from accounts.ratings import fair_play, ladder

_SCORE = {Verdict.WIN: 1.0, Verdict.DRAW: 0.5, Verdict.LOSS: 0.0}


@dataclass(frozen=True)
class Ai:
    """A level that has a rating."""

    rating: float
    # The rating that it counts as under the game's draw rule, against a player with the given rating.
    counts_as: Callable[[float], float]

    def rate(self, player: Glicko, score: float) -> Glicko:
        """The player's rating after a game against this level."""
        # The expected score follows the gap, which grows more slowly if the level rises with the player.
        rise = self.counts_as(player.rating + 0.5) - self.counts_as(player.rating - 0.5)
        opponent = Glicko(self.counts_as(player.rating), glicko.MIN_DEVIATION)
        return glicko.rate(player, [(opponent, score)], periods=0, slope=1 - rise)


@dataclass(frozen=True)
class Entrant:
    """An account, the AI, or with neither a guest."""

    color: str
    user_id: int | None = None
    ai_level: int | None = None
    ai: Ai | None = None


@dataclass(frozen=True)
class FinishedGame:
    match_id: str
    finished_at: datetime
    ruleset: str
    moves: Sequence[str]
    winner: str | None
    reason: str
    assisted: bool
    entrants: tuple[Entrant, Entrant]
    casual_because: Unrated | None

    @property
    def opening(self) -> str:
        return hashlib.sha256(" ".join(self.moves[: fair_play.OPENING_TURNS]).encode()).hexdigest()[:16]

    def verdict_for(self, entrant: Entrant) -> Verdict:
        if self.winner is None:
            return Verdict.DRAW
        return Verdict.WIN if self.winner == entrant.color else Verdict.LOSS


@transaction.atomic
def record_result(game: FinishedGame) -> dict[str, Result]:
    """The new results, by colour. An account that has this game already, or played both sides, gets none."""
    first, second = game.entrants
    if first.user_id == second.user_id:
        return {}
    users = ladder.lock_players(entrant.user_id for entrant in game.entrants if entrant.user_id)
    recorded = set(Result.objects.filter(match_id=game.match_id).values_list("user_id", flat=True))
    stored = Rating.objects.filter(user_id__in=users, ruleset=game.ruleset).select_related("user")
    ratings = {
        pk: Rating(user=user, ruleset=game.ruleset, played_at=game.finished_at) for pk, user in users.items()
    }
    ratings |= {rating.user_id: rating for rating in stored}
    # Both players are rated against the strengths that they came with.
    strength = {pk: rating.at(game.finished_at) for pk, rating in ratings.items()}
    passes_on = {pk: fair_play.proven_by_beating(rating, game.finished_at) for pk, rating in ratings.items()}

    results = {}
    for player, opponent in ((first, second), (second, first)):
        if player.user_id not in users or player.user_id in recorded:
            continue
        # If this player was a guest at the time, the opponent's record has no name for them yet.
        if opponent.user_id in recorded:
            Result.objects.filter(match_id=game.match_id, user_id=opponent.user_id).update(
                opponent_id=player.user_id
            )
        result = _result(game, player, opponent)
        results[player.color] = result
        rating, rival = ratings[player.user_id], opponent.user_id
        unrated = game.casual_because or fair_play.why_unfair(result)
        if not unrated and opponent.ai:
            unrated = _rate_against_ai(rating, result, opponent.ai)
        elif not unrated and rival in users:
            unrated = _rate_against_person(rating, result, strength[rival], passes_on[rival])
        result.unrated_because = unrated or ""
    Result.objects.bulk_create(results.values())
    ladder.save([ratings[r.user_id] for r in results.values() if not r.unrated_because], game.finished_at)
    return results


def _result(game: FinishedGame, player: Entrant, opponent: Entrant) -> Result:
    assert player.user_id is not None
    return Result(
        user_id=player.user_id,
        match_id=game.match_id,
        finished_at=game.finished_at,
        ruleset=game.ruleset,
        color=player.color,
        verdict=game.verdict_for(player),
        reason=game.reason,
        turns=len(game.moves),
        opening=game.opening,
        assisted=game.assisted,
        opponent_id=opponent.user_id,
        ai_level=opponent.ai_level,
    )


def _rate_against_ai(rating: Rating, result: Result, ai: Ai) -> Unrated | None:
    """Move the rating, or leave it untouched and say why."""
    before, score = rating.at(result.finished_at), _SCORE[Verdict(result.verdict)]
    after, against_ai = ai.rate(before, score), ai.rate(rating.against_ai_at(result.finished_at), score)
    if unearned := fair_play.why_unearned(before, after, Glicko(ai.rating, glicko.MIN_DEVIATION)):
        return unearned
    rating.ai_rating, rating.ai_deviation = against_ai.rating, against_ai.deviation
    if not against_ai.provisional:
        rating.proven = fair_play.proven_by(against_ai)
    _apply(rating, fair_play.hold_provisional(before, after, rating.proven), result)
    return None


def _rate_against_person(
    rating: Rating, result: Result, opponent: Glicko, passed_on: float | None
) -> Unrated | None:
    """Move the rating, or leave it untouched and say why."""
    before, proven = rating.at(result.finished_at), rating.proven
    after = glicko.rate(before, [(opponent, _SCORE[Verdict(result.verdict)])], periods=0)
    if unearned := fair_play.why_unearned(before, after, opponent):
        return unearned
    if result.verdict == Verdict.WIN and passed_on is not None:
        proven = passed_on if proven is None else max(proven, passed_on)
    limited = fair_play.limit_gain(before, after, proven)
    if limited != after and round(limited.rating) == round(before.rating) and proven == rating.proven:
        return Unrated.CEILING
    rating.ai_deviation = rating.against_ai_at(result.finished_at).deviation
    rating.proven = proven
    _apply(rating, fair_play.hold_provisional(before, limited, proven), result)
    return None


def _apply(rating: Rating, after: Glicko, result: Result) -> None:
    result.rating, result.rating_change = after.rating, round(after.rating) - round(rating.rating)
    rating.rating, rating.deviation, rating.volatility = after.rating, after.deviation, after.volatility
    rating.played_at = max(rating.played_at, result.finished_at)
    match result.verdict:
        case Verdict.WIN:
            rating.wins += 1
        case Verdict.DRAW:
            rating.draws += 1
        case Verdict.LOSS:
            rating.losses += 1
