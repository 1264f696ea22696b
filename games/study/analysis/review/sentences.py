"""The kinds of mistake: each one's name, its lesson, and the sentence that explains it."""

from enum import StrEnum
from typing import NamedTuple

from games.study.wording import Sentence


class Kind(StrEnum):
    """The values are stored with each learner's games."""

    HANGING = "hanging"
    THREAT_IGNORED = "threat_ignored"
    WRONG_CAPTURE = "wrong_capture"
    UNEVEN_TRADE = "uneven_trade"
    SHOT_ALLOWED = "shot_allowed"
    CUT_OFF = "cut_off"
    MATERIAL_LOST = "material_lost"
    SHOT_MISSED = "shot_missed"
    MATERIAL_MISSED = "material_missed"
    NO_SAFE_MOVES = "no_safe_moves"
    BACK_ROW = "back_row"
    KING_ALLOWED = "king_allowed"
    KING_MISSED = "king_missed"
    POOR_TRADE = "poor_trade"
    DRAW_ALLOWED = "draw_allowed"
    DRAW_MISSED = "draw_missed"
    ENDING_SLIPPED = "ending_slipped"
    ENDING_LOST = "ending_lost"


class Topic(NamedTuple):
    name: str
    lesson: str


TOPICS = {
    Kind.HANGING: Topic("Giving a piece away", "safe-squares"),
    Kind.THREAT_IGNORED: Topic("Overlooking a threat", "save-a-piece"),
    Kind.WRONG_CAPTURE: Topic("Choosing the wrong capture", "taking-back"),
    Kind.UNEVEN_TRADE: Topic("Giving more than you get", "taking-back"),
    Kind.SHOT_ALLOWED: Topic("Walking into a shot", "spot-the-trap"),
    Kind.CUT_OFF: Topic("A man cut off", "groups"),
    Kind.MATERIAL_LOST: Topic("Losing a piece to an attack", "forks"),
    Kind.SHOT_MISSED: Topic("Missing a shot", "two-for-one"),
    Kind.MATERIAL_MISSED: Topic("Missing a chance to win a piece", "forks"),
    Kind.NO_SAFE_MOVES: Topic("Running out of safe moves", "safe-moves"),
    Kind.BACK_ROW: Topic("Giving up the back row", "back-row"),
    Kind.KING_ALLOWED: Topic("Letting a king through", "back-row"),
    Kind.KING_MISSED: Topic("Missing a king", "breakthrough"),
    Kind.POOR_TRADE: Topic("A bad trade", "trading"),
    Kind.DRAW_ALLOWED: Topic("Letting a lead end in a draw", "draw-count"),
    Kind.DRAW_MISSED: Topic("Missing a draw by the count", "draw-count"),
    Kind.ENDING_SLIPPED: Topic("Letting a won ending slip", "opposition"),
    Kind.ENDING_LOST: Topic("Losing a drawn ending", "double-corner"),
}


class Say(Sentence):
    """The board shows the line, so no sentence spells it out."""

    HANGING = "It lets {rival:side} take {count:pieces} for nothing."
    THREAT_IGNORED = (
        "The piece on {square} was under attack, and {rival:side} takes {count:pieces} for nothing."
    )
    CAPTURE_PUNISHED = "This capture ends badly: {mover:side} takes {given:words}, and loses {taken:words}."
    CAPTURE_SMALLER = "Another capture comes out {count:pieces} better."
    UNEVEN_TRADE = "{rival:side} takes {taken:pieces}, and {mover:side} gets only {given:words} back."
    SHOT_ALLOWED = "It allows a shot: {rival:side} gives {given:pieces}, then takes {taken:words}."
    CUT_OFF = "The man on {square} is cut off from its friends, and {rival:side} wins it."
    ALONE = "The man on {square} has gone too far ahead, with no friend beside it or behind it."
    MATERIAL_LOST = "{rival:side} attacks, and {mover:side} loses {count:pieces} a few moves later."
    EXCHANGE_LOST = "It starts an exchange that leaves {mover:side} {count:pieces} worse off."
    SHOT_MISSED = "It misses a shot: {mover:side} could give {given:pieces}, then take {taken:words}."
    MATERIAL_MISSED = "It misses a chance to win {count:pieces}."
    NO_SAFE_MOVES = "{mover:side} runs out of safe moves: soon every move walks into a capture."
    ONE_SAFE_MOVE = "{mover:side} gets hemmed in, and is soon down to one safe move."
    BACK_ROW_KING = "It opens the back row, and {rival:side} gets a king on {square}."
    BACK_ROW = "It gives up square {square} in the back row, which kept {rival:side}’s men from crowning."
    KING_ALLOWED = "It lets {rival:side} through to a king on {square}."
    KING_MISSED = "It misses a way through to a king on {square}."
    TRADE_BEHIND = "It leads to a trade, and trades help {rival:side}, who has more pieces."
    TRADE_BACK_ROW = "It leads to a trade that pulls the man on {square} out of the back row."
    TRADE_ADVANCE = "It leads to a trade that leaves {rival:side} a strong man on {square}."
    TRADE_CENTRE = "It leads to a trade that costs {mover:side} the centre square {square}."
    DRAWN = "It lets the game end in a draw, with {mover:side} ahead."
    COUNT_RUNS_OUT = "It lets the draw count run out, with {mover:side} ahead."
    TOO_SLOW = "It is too slow: {mover:side} is still far ahead, but the draw rule can save {rival:side}."
    DRAW_MISSED = "Only the draw rule could still save {mover:side}, and this gives up that chance."
    ENDING_SLIPPED = "It lets a won ending slip."
    ENDING_LOST = "It loses an ending that could be held."
    ALSO_MISSED = "It also misses a {taken:words}-for-{given:words}."

    # What the better move does.
    BETTER_SHOT = "{mover:side} gives {given:pieces}, then takes {taken:words}."
    BETTER_GAINS = "{mover:side} wins {count:pieces}."
    BETTER_WINS = "With best play, {mover:side} wins."
    BETTER_CROWNS = "{mover:side} gets a king."
    BETTER_KEEPS = "{mover:side} loses no piece."
    BETTER_TRADES = "It is only an even trade."

    # A mistake as an exercise.
    YOU_PLAYED = "You played {move}."
    ON_MOVE = "Move {number}. You played {move}."
    FIND_BETTER = "Find a better move for {mover:side}."
    SAME_AGAIN = "{move} is what you played."
    NOT_BETTER = "{move} is not it."
    THERE_IS_BETTER = "There is a stronger move."
    FOUND = "Yes, {move} is better!"
    WAS_BETTER = "{move} was better."
    SUMMARY = "You had played {move}. {sentence}"
    HAPPENED = "In the game you played {move}…"
    COULD_HAVE = "And with {move} instead…"
