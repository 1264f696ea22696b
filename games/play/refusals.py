"""Why something cannot be done in a match: a code for programs, and a sentence for people."""

from games.engine.messages import gettext_noop as _
from games.errors import Refusal


class Denied(Refusal):
    NO_SUCH_GAME = "not_found", _("This game does not exist.")
    CHANGED_MEANWHILE = "busy", _("The game changed while that was on its way. Please try again.")
    WATCHING = "not_a_player", _("You are watching this game, so you cannot act in it.")
    NOT_STARTED = "not_started", _("The game starts when your friend joins.")
    GAME_OVER = "game_over", _("The game is over.")
    NOT_OVER = "not_over", _("Finish this game before you start the next.")
    NO_OPPONENT = "no_opponent", _("There is no opponent to play again. Start a new game.")
    OPPONENT_IS_BLOCKED = "no_opponent", _("You have blocked this player. Start a new game.")
    NO_MORE_GAMES = "no_opponent", _("Your opponent does not want another game.")
    NOT_IN_THIS_GAME = "not_allowed", _("That is not available in this kind of game.")
    NOT_IN_TOURNAMENT = "not_allowed", _("A tournament game has no abort, takeback or rematch.")
    NOT_YOUR_TURN = "not_your_turn", _("It is {side}’s move.")
    STALE_MOVE = "stale_move", _("That move was made for another position, so it was not played.")
    TOO_LATE_TO_ABORT = "too_late", _("Both sides have moved, so the game can no longer be aborted.")
    NOTHING_TO_UNDO = "nothing_to_undo", _("You have no move to take back yet.")
    TOO_MANY_STARTED = "too_many_games", _("Too many games have been started from here. Wait {wait}.")

    UNDO_ONLINE = "not_allowed", _("Undo is only for games on one screen.")
    UNDO_RATED = "not_allowed", _("Undo is not available in a rated game.")
    HINT_ONLINE = "not_allowed", _("A hint is only for games on one screen.")
    HINT_RATED = "not_allowed", _("A hint is not available in a rated game.")
    HINT_IS_COMING = "busy", _("Your hint is on its way.")
    AI_IS_BUSY = "busy", _("The engine is busy. Please try again in a moment.")
    AI_IS_DOWN = "unavailable", _("The AI is not working just now. Please try again in a while.")
    NO_COACH = "not_allowed", _("The coach is only for casual games against the AI.")
    NO_TAKEBACKS = "not_allowed", _("Takebacks are only for casual online games.")
    NO_PLAY_ON = (
        "not_allowed",
        _("Play on is only for a casual game drawn by 20 moves without a capture (10 each)."),
    )
    REVIEW_TOO_EARLY = "not_allowed", _("A rated or online game can be reviewed once it is over.")
    CANNOT_CLAIM = (
        "cannot_claim",
        _("You can claim only when your opponent has been away or idle on their move for too long."),
    )
    NO_CLAIMS = "cannot_claim", _("In a slow game, being away means nothing. Only the deadline counts.")
    NO_CONDITIONALS = "not_allowed", _("Conditional replies are only for games with days a move.")
    CONDITIONAL_ON_OWN_TURN = "not_allowed", _("It is your move. Play it first, then leave replies.")

    DRAW_IS_OFFERED = "already_offered", _("Your draw offer is still waiting for an answer.")
    TAKEBACK_IS_OFFERED = "already_offered", _("A takeback is still waiting for an answer.")
    NO_DRAW_OFFER = "no_offer", _("Your opponent has not offered a draw.")
    NO_TAKEBACK_OFFER = "no_offer", _("Your opponent has not asked for a takeback.")
    NO_REMATCH_OFFER = "no_offer", _("No rematch has been offered.")
    NO_PLAY_ON_OFFER = "no_offer", _("Nobody has asked to play on.")
    TOO_MANY_DRAW_OFFERS = "too_many_offers", _("You have asked for a draw often enough for now.")
    TOO_MANY_TAKEBACK_OFFERS = "too_many_offers", _("You have asked for a takeback often enough for now.")
    TOO_MANY_REMATCH_OFFERS = "too_many_offers", _("You have asked for a rematch often enough.")
    TOO_MANY_PLAY_ON_OFFERS = "too_many_offers", _("You have asked to play on often enough.")
    TOO_MANY_GIFTS = "too_many_offers", _("You have given as much time as one game allows.")
    TOO_MANY_PHRASES = "too_many_offers", _("You have said as much as one game allows.")
    NOBODY_LISTENS = "no_opponent", _("There is no other player to say it to.")
