"""Why the server does not take a game that was played offline. The device keeps it."""

from games.engine.messages import gettext_noop as _
from games.errors import Refusal


class NotTaken(Refusal):
    MALFORMED = "bad_game", _("Its “{field}” is missing or wrong.")
    TOO_LONG = "bad_game", _("It has more than {most} moves.")
    BAD_START = "bad_game", _("Starting position: {fault}")
    ILLEGAL_MOVE = "bad_game", _("Its move {number} is against the rules.")
    OTHER_TERMS = "bad_game", _("It was begun with other rules or players.")
    NOT_CASUAL = "bad_game", _("Only a casual game on one screen can be played offline.")
    SIGNED_OUT = "signed_out", _("Sign in as the player who played it.")
    NO_COOKIE = "no_cookie", _("This browser blocks the cookie by which the site would know it as yours.")
    TOO_FAST = "too_fast", _("Too many games have been sent from here. Wait {wait}.")
