from games.study.puzzles.catalogue import Theme
from games.study.wording import Sentence

THEME_NAMES = {
    Theme.TWO_FOR_ONE: "two-for-one",
    Theme.THREE_FOR_TWO: "three-for-two",
    Theme.BREAKTHROUGH: "breakthrough",
    Theme.BLOCKADE: "blockade",
}
THEME_HINTS = {
    Theme.TWO_FOR_ONE: "Give one piece to take two.",
    Theme.THREE_FOR_TWO: "Give two pieces to take three.",
    Theme.BREAKTHROUGH: "Give a piece to get through to a king.",
    Theme.BLOCKADE: "Leave your opponent no safe move.",
}


class Say(Sentence):
    TO_MOVE = "{side:side} to move and win."
    FIND_BEST = "Find the best move."
    LOOK_AT = "Look at the piece on {square}."
    SOLUTION = "The solution is a {theme}."
    SOLUTION_MOVES = "{line:moves}"
    RIGHT = "Right. Keep going."
    FIND_NEXT = "Find the next move."
    SOLVED = "Solved!"
    THAT_WAS = "That was a {theme}."
    JUST_AS_GOOD = "{move} is just as good as our {expected}."
    WRONG = "{move} is not it."
    TRY_ANOTHER = "Try another move."
    PROGRESS = "Streak: {streak} · Solved unaided: {solved}"
