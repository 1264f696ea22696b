"""Why a player cannot join, challenge or look for an opponent."""

from games.engine.messages import gettext_noop as _
from games.errors import Refusal


class CodeRefusal(Refusal):
    WRONG = "wrong_code", _("No game has that code. Check the six digits with your friend.")
    USED = "used_code", _("That code has already been used. Ask your friend for a new one.")
    EXPIRED = "expired_code", _("That code has expired: codes last 24 hours. Ask for a new one.")
    SLOW_EXPIRED = "expired_code", _("That code has expired: a slow game’s lasts a week. Ask for a new one.")
    CANCELLED = "cancelled_code", _("That invitation was cancelled. Ask your friend for a new code.")
    OWN = "own_code", _("That is your own code. Send it to your friend, who enters it here.")
    FOR_ANOTHER = "not_challenged", _("That code is a challenge to one player. If it is you, sign in.")
    BLOCKED = "blocked", _("You have blocked the player who made that code. Unblock them first.")
    NONE_FREE = "no_free_code", _("Too many invitations are open just now. Please try again soon.")


class ChallengeRefusal(Refusal):
    # The first three are named as in `challengers.Unwelcome`.
    SELF = "not_welcome", _("You cannot challenge yourself. Choose another player.")
    TAKES_NONE = "not_welcome", _("“{name}” is not taking challenges.")
    TAKES_NO_GUESTS = "not_welcome", _("“{name}” takes no challenges from guests. Sign in first.")
    BLOCKED = "not_welcome", _("You have blocked “{name}”. Unblock them first.")
    FOR_ANOTHER = "not_challenged", _("That is not a challenge to you.")
    DECLINED = "closed_challenge", _("That challenge was declined.")
    CLOSED = "closed_challenge", _("That challenge was withdrawn, or has expired.")
    TOO_MANY_SENT = "too_many_challenges", _("You have sent too many challenges. Try again in {wait}.")
    SWAMPED = "too_many_challenges", _("“{name}” has too many challenges to answer. Try again later.")
    UNANSWERED = "too_many_challenges", _("“{name}” has yet to answer {count} challenges from you.")


class SeekRefusal(Refusal):
    NO_COOKIE = "no_cookie", _("Finding an opponent needs cookies. Allow them, and reload the page.")
    REPLACED = "replaced", _("You are now looking in another tab, so this one has stopped.")
    STOPPED = "replaced", _("You have stopped looking.")
    BOT = "not_allowed", _("A bot cannot look for an opponent. It plays whoever challenges it.")
    GONE = "gone", _("That player is no longer waiting.")
    TOO_MANY = "busy", _("Too many players are waiting just now. Take one of their games, or try again soon.")
