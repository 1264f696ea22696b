from games.study.wording import Sentence


class Say(Sentence):
    YOUR_MOVE = "Your move."

    # A move that is taken back.
    CIRCLES = "{move} goes round in circles."
    LETS_OFF = "{move} lets Black off."
    LOSES = "{move} loses."
    LETS_WIN_SLIP = "{move} lets the win slip."
    LOSES_DRAW = "{move} loses a drawn position."
    CAUGHT = "After {move} you are caught on turn {turn}."

    # Why it was taken back.
    THIRD_TIME = "The position would stand for the third time, which is a draw by repetition."
    HEADS_BACK = "It heads back to a position that has stood twice. A third time is a draw by repetition."
    BLACK_WINS_IN = "Black answers {reply}, and wins in {turns:turns}."
    BLACK_WINS = "Black answers {reply}, and with perfect play Black wins."
    OUT_OF_REACH = "Black answers {reply}. You are still ahead, but the goal is out of reach."
    TOO_SLOW = "It is too slow: 40 moves each with no capture and no man moved are a draw."
    BLACK_DRAWS = "Black answers {reply}, and with perfect play it is a draw."
    LEAD_GONE = "The search finds {line:moves}, and your lead is gone."

    # A move that stands.
    TURNS_HELD = "{held} of {needed} turns held."
    AHEAD = "You are still ahead."
    UNCLEAR = "The search sees no clear win from here. You can play on, or start again."
    STILL_WINS = "You are still winning."
    WIN_IN = "You can win in {turns:turns}."
    MAY_REPEAT = "You are still ahead, but Black may now get a draw by repetition."
    SLOWER = "{move} still wins, but {quickest} was quicker. You can win in {turns:turns}."

    # The goal is reached.
    COMPLETE = "Drill complete!"
    HELD_OUT = "You held out for {turns:turns}."
    CROWNED = "You have your king, and a won game."
    HELD_BY_REPETITION = "You held the draw. A draw by repetition: this position has stood three times."
    HELD_BY_NO_PROGRESS = "You held the draw. A draw: 40 moves each with no capture and no man moved."
    BLOCKED = "Black is blocked, after {turns:turns}."
    CAPTURED = "Black has no pieces left, after {turns:turns}."

    # The goal is missed.
    REPETITION = "A draw by repetition: this position has stood three times."
    NO_PROGRESS = "A draw: 40 moves each with no capture and no man moved."
    BLACK_WON = "Black has won."
    TOO_LONG = "The game has run out."
    START_AGAIN = "Start again, and try a more direct way."
