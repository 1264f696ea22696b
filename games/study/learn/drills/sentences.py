from games.engine.messages import Sentence, gettext_noop, ngettext_noop


class InDrill(Sentence):
    YOUR_MOVE = gettext_noop("Your move.")

    # A move that is taken back.
    CIRCLES = gettext_noop("{move} goes round in circles.")
    LETS_OFF = gettext_noop("{move} lets {opponent} off.")
    LOSES = gettext_noop("{move} loses.")
    LOSES_DRAW = gettext_noop("{move} loses a drawn position.")
    CAUGHT = gettext_noop("After {move} you are caught on move {turn}.")

    # Why it was taken back.
    THIRD_TIME = gettext_noop("The position would stand for the third time, which is a draw by repetition.")
    HEADS_BACK = gettext_noop(
        "It heads back to a position that has stood twice. A third time is a draw by repetition."
    )
    REPLY_WINS_IN = ngettext_noop(
        "{opponent} answers {reply}, and wins in {count} move.",
        "{opponent} answers {reply}, and wins in {count} moves.",
    )
    REPLY_WINS = gettext_noop("{opponent} answers {reply}, and with perfect play {opponent} wins.")
    REPLY_DRAWS = gettext_noop("{opponent} answers {reply}, and with perfect play it is a draw.")
    OUT_OF_REACH = gettext_noop(
        "{opponent} answers {reply}. You are still ahead, but the goal is out of reach."
    )
    TOO_SLOW = ngettext_noop(
        "It is too slow: {count} move each with no capture and no man moved is a draw.",
        "It is too slow: {count} moves each with no capture and no man moved are a draw.",
    )
    LEAD_GONE = gettext_noop("The search finds {line}, and your lead is gone.")

    # A move that stands.
    TURNS_HELD = ngettext_noop("{held} of {count} move held.", "{held} of {count} moves held.")
    AHEAD = gettext_noop("You are still ahead.")
    UNCLEAR = gettext_noop("The search sees no clear win from here. You can play on, or start again.")
    STILL_WINS = gettext_noop("You are still winning.")
    WIN_IN = ngettext_noop("You can win in {count} move.", "You can win in {count} moves.")
    MAY_REPEAT = gettext_noop("You are still ahead, but {opponent} may now get a draw by repetition.")
    SLOWER = gettext_noop("{move} still wins, but {quickest} was quicker. {outlook}")

    # The goal is reached.
    COMPLETE = gettext_noop("Drill complete!")
    HELD_OUT = ngettext_noop("You held out for {count} move.", "You held out for {count} moves.")
    CROWNED = gettext_noop("You have your king, and a won game.")
    HELD_DRAW = gettext_noop("You held the draw. {reason}")
    BLOCKED = ngettext_noop(
        "{opponent} is blocked, after {count} move.", "{opponent} is blocked, after {count} moves."
    )
    CAPTURED = ngettext_noop(
        "{opponent} has no pieces left, after {count} move.",
        "{opponent} has no pieces left, after {count} moves.",
    )

    # The goal is missed.
    REPETITION = gettext_noop("A draw by repetition: this position has stood three times.")
    NO_PROGRESS = ngettext_noop(
        "A draw: {count} move each with no capture and no man moved.",
        "A draw: {count} moves each with no capture and no man moved.",
    )
    LOST = gettext_noop("{opponent} has won.")
    TOO_LONG = gettext_noop("The game has run out.")
    START_AGAIN = gettext_noop("Start again, and try a more direct way.")
