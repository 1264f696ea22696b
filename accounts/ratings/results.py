"""Records a finished game, and moves each player's rating as far as `fair_play` allows."""

from collections.abc import Callable, Sequence
from copy import copy
from dataclasses import dataclass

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


@transaction.atomic
def record_result(results: Sequence[Result], ai: Ai | None = None) -> list[Result]:
    """Takes one game's unsaved results, one for each account. Returns those that were not stored already."""
    match_id, ruleset, now = results[0].match_id, results[0].ruleset, results[0].finished_at
    users = ladder.lock_players(result.user_id for result in results)
    earlier = Result.objects.filter(match_id=match_id)
    recorded = set(earlier.values_list("user_id", flat=True))
    stored = Rating.objects.filter(user_id__in=users, ruleset=ruleset).select_related("user")
    ratings = {pk: Rating(user=user, ruleset=ruleset, played_at=now) for pk, user in users.items()}
    ratings |= {rating.user_id: rating for rating in stored}
    # Both players are rated against the strengths that they came with.
    before = {pk: copy(rating) for pk, rating in ratings.items()}

    new = [result for result in results if result.user_id in users and result.user_id not in recorded]
    for result in new:
        rating, rival = ratings[result.user_id], result.opponent_id
        # If this player was a guest at the time, the opponent's record has no name for them yet.
        if rival in recorded:
            earlier.filter(user_id=rival).update(opponent_id=result.user_id)
        unrated = result.unrated_because or fair_play.why_unfair(result)
        if not unrated and ai:
            unrated = _rate_against_ai(rating, result, ai)
        elif not unrated and rival in users:
            unrated = _rate_against_person(rating, result, before[rival])
        result.unrated_because = unrated or ""
    Result.objects.bulk_create(new)
    ladder.save([ratings[result.user_id] for result in new if not result.unrated_because], now)
    return new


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


def _rate_against_person(rating: Rating, result: Result, rival: Rating) -> Unrated | None:
    """Move the rating, or leave it untouched and say why."""
    before, proven = rating.at(result.finished_at), rating.proven
    opponent, passed_on = rival.at(result.finished_at), fair_play.proven_by_beating(rival, result.finished_at)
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
    rating.wins += result.verdict == Verdict.WIN
    rating.draws += result.verdict == Verdict.DRAW
    rating.losses += result.verdict == Verdict.LOSS
