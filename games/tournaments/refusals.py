"""Why a tournament does not do what was asked."""

from typing import Any

from games.engine.messages import Sentence
from games.engine.messages import gettext_noop as _
from games.errors import RefusedError


class TournamentRefusal(Sentence):
    NOT_FOUND = _("This tournament does not exist, or has been cancelled.")
    NOT_ALLOWED = _("On a tournament’s socket, the only message is sync.")

    OVER = _("This tournament is over.")
    LAST_ROUND = _("The last round has begun, so nobody else can join.")
    ROUND_ROBIN_BEGUN = _("This round robin has begun, so nobody else can join.")
    CLOSED = _("The organiser has closed entries.")
    ON_HOLD = _("Staff have banned the organiser, so this tournament is on hold.")
    NEEDS_ACCOUNT = _("This tournament is rated, so you need an account to play in it.")
    NO_BOTS = _("This tournament is for people. A bot can join only if the organiser asks for bots.")
    PUT_OUT = _("Only the organiser can let you back in.")
    FULL = _("This tournament is full: it has {count} players.")
    TOO_MANY_ENTRIES = _("This tournament has had {count} entries, and can take no more.")
    IN_TOO_MANY = _("You are in {count} unfinished tournaments. Withdraw from one first.")

    NO_NAME = _("Type a nickname, so that the others know who you are.")
    LONG_NAME = _("A nickname has at most {count} characters.")
    RESERVED_NAME = _("“{word}” has its own meaning in the results. Please choose another name.")
    NEW_NAME_TAKEN = _("Someone here has that name already. Add an initial.")
    NAME_TAKEN = _(
        "Someone here has that name already. Add an initial. "
        "If it is you, ask the organiser for a link back to your place."
    )
    MISLEADING_NAME = _("That name could be mistaken for {name}. Please choose another.")

    ENTRY_GONE = _("That player is no longer in the tournament.")
    NOT_PAIRED = _("This player is no longer being paired.")
    NO_OWNER = _("Nobody holds this place any more.")
    IS_A_GUEST = _("A rated tournament needs accounts, and this is a guest.")
    NOT_SCHEDULED = _("The round robin began without this player, so they have no games.")
    NOT_A_GUEST = _("Only a guest needs a link. An account just signs in again.")
    BAD_LINK = _("This link has been used, or has expired. Ask the organiser for a new one.")
    IN_GAME = _("Finish your game as {name} first, then use this link.")

    RUNS_TOO_MANY = _("You have {count} unfinished tournaments. End or cancel one first.")
    HAS_GUESTS = _("A rated tournament needs accounts, and guests have joined. They must sign up first.")
    HAS_BOTS = _("Bots have joined. Remove them first.")
    FIXED_RULES = _("The tournament has started, so its rules can no longer change.")
    FIXED_ROUNDS = _("The number of rounds can no longer change.")
    TOO_FEW_ROUNDS = _("Round {round} has begun, so there must be at least that many.")
    WOULD_FINISH = _("That would finish the tournament now. To do so, choose Finish under Manage.")
    CANNOT_ADD_ROUND = _("Only a Swiss that finished before round {round} can have another.")
    STARTED = _("The tournament has started, so it can be ended but not cancelled.")
    NOT_STARTED = _("The tournament has not started. You can cancel it instead.")
    NO_NEXT_ROUND = _("There is no round after this one.")

    NEEDS_TWO = _("A tournament needs at least two players before it starts.")
    TOO_FEW_LEFT = _("Fewer than two players are left.")
    TOO_FEW_READY = _("Fewer than two players are ready, because the others sit it out.")
    REPEAT = _("Someone would have to meet the same opponent again.")
    REPEAT_OR_BYE = _("Someone would have to meet the same opponent again, or have a second bye.")
    REPEAT_OF_REST = _("Without those who sit out, someone would have to meet the same opponent again.")
    REPEAT_OR_BYE_OF_REST = _(
        "Without those who sit out, someone would have to meet the same opponent again, or have a second bye."
    )

    RESULT_CHANGED = _("The result has changed since you opened this page. Check it, then choose again.")
    GAME_ENDED = _("The game has ended since you opened this page. Check it, then choose again.")
    OWN_GAME = _("You cannot end your own rated game by hand. Finish it on the board first.")
    OWN_RESULT = _("In a rated tournament, you cannot change your own game’s result in your favour.")
    RIVAL = _("In a rated tournament, you cannot remove a player who is ahead of you. Ask the staff.")

    def error(self, **arguments: Any) -> RefusedError:
        """Its code is the member's name, in lower case."""
        return RefusedError(self.name.lower(), self(**arguments))
