from games.engine.messages import gettext_noop as _
from games.errors import Refusal


class SocketRefusal(Refusal):
    TOO_MANY = "too_many_sockets", _("Too many games are open from here at once. Close some tabs.")
    TOO_FAST = "too_fast", _("That is too many messages at once. Please slow down.")
    SIGNED_OUT = "signed_out", _("You have been signed out. Sign in again to go on.")
    NOT_SAVED = "unavailable", _("The server could not save that. Please try again.")
