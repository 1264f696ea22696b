from games.study.wording import Sentence


class Say(Sentence):
    TO_PLAY = "{side:side} to play."
    TASK = "Win if you can, and otherwise hold the draw."
    FIND_WIN = "The collection says that there is a win. Find it."
    FIND_DRAW = "The collection says that there is a draw. Find it."
    CONDEMNED = "The collection gives {move} as a mistake."
    RIGHT = "Good. Your move."
    AS_GOOD = "The collection gives {book}, but your move holds up too."
    WINNING = "You are winning. Play on."
    HOLDING = "Hold on for {turns:turns} more."
    SPOILS_WIN = "{move} lets the win slip."
    SPOILS = "{move} is not good enough."
    SOLVED = "Solved!"
    AS_GIVEN = "That is the collection’s solution."
    WON = "You have won."
    WON_MATERIAL = "You have won material, and the rest is technique."
    HELD = "You have held the draw."
    NOT_SOLVED = "Not this time."
    LOST = "The engine finds no way to save this position."
    NOT_WON = "The win has slipped away. Start again."
