"""Challenges by name. A challenge is an invitation that only one account can accept."""

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts.blocking import blocks
from accounts.identity.visitors import Visitor
from accounts.limits.throttle import Client, Throttle
from accounts.models import User
from accounts.preferences import challengers
from accounts.ratings import ladder
from games.engine import Outcome, Reason, Side
from games.errors import RefusedError
from games.lobby import invitations
from games.lobby.refusals import ChallengeRefusal
from games.models import Match, Seat, Status
from games.news import notices
from games.play import setup
from games.play.finish import finish
from games.play.store import retry_on_conflict

MOST_TO_ONE_PLAYER = 3
MOST_RECEIVED = 30
CHALLENGES = Throttle("challenge", per_browser="15/10 minutes;60/day", per_address="300/hour;1000/day")


def send(challenger: Visitor, client: Client, opponent: User, options: setup.Options, side: Side) -> Match:
    if refusal := why_unwelcome(challenger, opponent):
        raise refusal
    if not CHALLENGES.try_count(client):
        raise ChallengeRefusal.TOO_MANY_SENT.error(wait=CHALLENGES.wait(client))
    with transaction.atomic():
        # Of two challenges that are sent at once, the second waits here and then counts the first.
        ladder.lock_players(filter(None, (challenger.user_id, opponent.pk)))
        waiting = received_by(Visitor(opponent.pk))
        if Seat.objects.owned_by(challenger).filter(match__in=waiting).count() >= MOST_TO_ONE_PLAYER:
            raise ChallengeRefusal.UNANSWERED.error(name=str(opponent), count=MOST_TO_ONE_PLAYER)
        if waiting.count() >= MOST_RECEIVED:
            raise ChallengeRefusal.SWAMPED.error(name=str(opponent))
        match = invitations.invite(challenger, options, side, opponent)
        notices.on_challenge(match)
    return match


def why_unwelcome(challenger: Visitor, opponent: User) -> RefusedError | None:
    """Someone who is blocked gets the same answer as everyone would if the player took no challenges."""
    reason = challengers.why_unwelcome(opponent, challenger.user_id)
    if reason is None and blocks.has_blocked(Visitor(opponent.pk), challenger):
        reason = challengers.Unwelcome.TAKES_NONE
    if blocks.known_to(challenger, Visitor(opponent.pk)):
        return ChallengeRefusal.BLOCKED.error(name=str(opponent))
    return ChallengeRefusal[reason.name].error(name=str(opponent)) if reason else None


def received_by(visitor: Visitor) -> QuerySet[Match]:
    if visitor.user_id is None:
        return Match.objects.none()
    return Match.objects.filter(challenged_id=visitor.user_id, status=Status.WAITING)


def is_challenged(match: Match, visitor: Visitor) -> bool:
    return visitor.user_id is not None and match.challenged_id == visitor.user_id


def require_open(match: Match, visitor: Visitor) -> None:
    """It is a challenge to this visitor, and can still be answered."""
    if not is_challenged(match, visitor):
        raise ChallengeRefusal.FOR_ANOTHER.error()
    if match.status != Status.WAITING or match.invitation.expires_at <= timezone.now():
        raise (ChallengeRefusal.DECLINED if match.declined else ChallengeRefusal.CLOSED).error()


@retry_on_conflict
def decline(match: Match, visitor: Visitor) -> Match:
    if is_challenged(match, visitor) and match.status == Status.WAITING:
        match.declined = True
        finish(match, Outcome(None, Reason.ABORTED))
    return match
