"""What one player can do for the other without a move: say a set phrase, or give them time."""

from enum import StrEnum

from accounts.blocking import blocks
from accounts.identity.visitors import Visitor
from games.models import Match
from games.play import policy, timing
from games.play.deadlines import unless_flag_fell
from games.play.policy import Action
from games.play.snapshots import Event
from games.play.store import commit, retry_on_conflict

GIFT_MS = 15_000


class Phrase(StrEnum):
    """There is no free text, so that children are safe. static/js/match/sayings.js has the words."""

    HELLO = "hello"
    GOOD_LUCK = "good_luck"
    NICE_MOVE = "nice_move"
    OOPS = "oops"
    THANKS = "thanks"
    GOOD_GAME = "good_game"
    THUMBS_UP = "thumbs_up"
    SMILE = "smile"
    SURPRISE = "surprise"
    SAD = "sad"


@retry_on_conflict
def say(match: Match, visitor: Visitor, phrase: Phrase) -> Match:
    """Nothing passes a block, and the one who is blocked is not told."""
    side = policy.require(match, visitor, Action.SAY)
    if blocks.among(seat.owner for seat in match.seat.values()):
        return match
    match.phrases = f"{match.phrases} {side}:{phrase}".lstrip()
    return commit(match, is_activity=False)


@retry_on_conflict
@unless_flag_fell
def give_time(match: Match, visitor: Visitor) -> Match:
    side = policy.require(match, visitor, Action.GIVE_TIME)
    timing.of(match).give_time(side.opponent, GIFT_MS)
    match.offers_made = f"{match.offers_made} {side}:{Action.GIVE_TIME}".lstrip()
    return commit(match, Event(f"time_given_to_{side.opponent}"))
