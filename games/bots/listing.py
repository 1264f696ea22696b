"""The bots that can be challenged now, and the bots' own leaderboard."""

from django.db.models import BooleanField, ExpressionWrapper, Q, QuerySet

from accounts.blocking import blocks
from accounts.identity.visitors import Visitor
from accounts.models import ChallengesFrom, Rating, User
from accounts.ratings.ladder import rounded
from games.models import Online

MOST_ONLINE = 50
MOST_RANKED = 100


def _listed() -> QuerySet[User]:
    return User.objects.filter(is_bot=True, is_active=True)


def online(visitor: Visitor) -> list[User]:
    """Those that take this visitor's challenges, the oldest account first."""
    welcoming = [ChallengesFrom.ANYONE, *([ChallengesFrom.ACCOUNTS] if visitor.user_id else [])]
    bots = _listed().filter(pk__in=Online.objects.values("user"), hides_presence=False)
    found = list(bots.filter(challenges_from__in=welcoming).order_by("pk")[:MOST_ONLINE])
    if not (found and visitor.key):
        return found
    apart = blocks.among([visitor, *(Visitor(bot.pk) for bot in found)], known_only=True)
    return [bot for bot in found if not {(visitor, Visitor(bot.pk)), (Visitor(bot.pk), visitor)} & apart]


def rulesets_with_ratings() -> set[str]:
    return set(Rating.objects.filter(user__in=_listed()).values_list("ruleset", flat=True).distinct())


def leaderboard(ruleset: str) -> list[tuple[int | None, Rating]]:
    """As on the people's, provisional ratings come last and have no rank, and equal ones share theirs."""
    is_provisional = ExpressionWrapper(Q(established_until=None), BooleanField())
    ratings = Rating.objects.filter(user__in=_listed().filter(on_ladder=True), ruleset=ruleset)
    best = list(ratings.select_related("user").order_by(is_provisional, "-rating", "id")[:MOST_RANKED])
    shown = [rounded(one.rating) for one in best]
    return [(None if one.provisional else shown.index(rounded(one.rating)) + 1, one) for one in best]
