"""Each reason that `games.play.policy` can give: a code for programs, and a sentence for people."""

from enum import Enum

from games.errors import RefusedError


class Refusal(Enum):
    WATCHING = "not_a_player", "You are watching this game, so you cannot act in it."
    NOT_STARTED = "not_started", "The game starts when your friend joins."
    GAME_OVER = "game_over", "The game is over."
    NOT_OVER = "not_over", "Finish this game before you start the next."
    NO_OPPONENT = "no_opponent", "There is no opponent to play again. Start a new game."
    NOT_IN_THIS_GAME = "not_allowed", "That is not available in this kind of game."
    NOT_IN_TOURNAMENT = "not_allowed", "A tournament game has no abort, takeback or rematch."
    REDS_TURN = "not_your_turn", "It is Red’s turn."
    BLACKS_TURN = "not_your_turn", "It is Black’s turn."
    TOO_LATE_TO_ABORT = "too_late", "Both sides have moved, so the game can no longer be aborted."
    NOTHING_TO_UNDO = "nothing_to_undo", "You have no move to take back yet."

    UNDO_ONLINE = "not_allowed", "Undo is only for games on one screen."
    UNDO_RATED = "not_allowed", "Undo is not available in a rated game."
    HINT_ONLINE = "not_allowed", "A hint is only for games on one screen."
    HINT_RATED = "not_allowed", "A hint is not available in a rated game."
    NO_COACH = "not_allowed", "The coach is only for casual games against the AI."
    NO_TAKEBACKS = "not_allowed", "Takebacks are only for casual online games."
    NO_PLAY_ON = (
        "not_allowed",
        "Play on is only for a casual game drawn by 20 moves without a capture (10 each).",
    )
    REVIEW_TOO_EARLY = "not_allowed", "A rated or online game can be reviewed once it is over."
    CANNOT_CLAIM = (
        "cannot_claim",
        "You can claim only when your opponent has been away or idle on their turn for too long.",
    )
    NO_CLAIM_IN_SLOW_GAME = (
        "cannot_claim",
        "In a slow game, being away means nothing. Only the deadline counts.",
    )
    NO_CONDITIONALS = "not_allowed", "Conditional replies are only for games with days a move."
    CONDITIONAL_ON_OWN_TURN = "not_allowed", "It is your turn. Make your move first, then leave replies."

    DRAW_IS_OFFERED = "already_offered", "Your draw offer is still waiting for an answer."
    TAKEBACK_IS_OFFERED = "already_offered", "A takeback is still waiting for an answer."
    NO_DRAW_OFFER = "no_offer", "Your opponent has not offered a draw."
    NO_TAKEBACK_OFFER = "no_offer", "Your opponent has not asked for a takeback."
    NO_REMATCH_OFFER = "no_offer", "No rematch has been offered."
    NO_PLAY_ON_OFFER = "no_offer", "Nobody has asked to play on."
    TOO_MANY_DRAW_OFFERS = "too_many_offers", "You have asked for a draw often enough for now."
    TOO_MANY_TAKEBACK_OFFERS = "too_many_offers", "You have asked for a takeback often enough for now."
    TOO_MANY_REMATCH_OFFERS = "too_many_offers", "You have asked for a rematch often enough."
    TOO_MANY_PLAY_ON_OFFERS = "too_many_offers", "You have asked to play on often enough."

    def error(self) -> RefusedError:
        return RefusedError(*self.value)
