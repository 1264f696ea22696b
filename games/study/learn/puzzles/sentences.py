from typing import NamedTuple

from games.study.learn.puzzles.catalogue import Theme
from games.study.wording import Sentence


class ThemeWords(NamedTuple):
    name: str
    hint: str
    # Said once the puzzle is over.
    point: str


THEME_WORDS = {
    Theme.BEST_CAPTURE: ThemeWords(
        "Best capture",
        "Count what each jump takes, and what can take you back.",
        "That was the best capture.",
    ),
    Theme.TWO_FOR_ONE: ThemeWords("Two-for-one", "Give one piece to take two.", "That was a two-for-one."),
    Theme.THREE_FOR_TWO: ThemeWords(
        "Three-for-two", "Give two pieces to take three.", "That was a three-for-two."
    ),
    Theme.BREAKTHROUGH: ThemeWords(
        "Breakthrough", "Give a piece to get through to a king.", "That was a breakthrough to a king."
    ),
    Theme.BLOCKADE: ThemeWords(
        "Blockade", "Leave your opponent no safe move.", "That was a blockade: it left no safe move."
    ),
    Theme.COMBINATION: ThemeWords(
        "Combination", "Look for a forcing line that wins a piece.", "That line wins by force."
    ),
    Theme.DEFENCE: ThemeWords(
        "Defence", "Find your opponent’s threat first.", "Every other move loses at least a piece."
    ),
}


class Say(Sentence):
    TO_MOVE = "{side:side} to move and win."
    TO_DEFEND = "{side:side} to move and hold."
    FIND_BEST = "Find the best move."
    FIND_CAPTURE = "Choose the best capture."
    FIND_DEFENCE = "Find the only move that does not lose."
    HELP_COSTS = "{task} On a first try, help costs rating."
    SOLUTION = "Here is the solution."
    SOLUTION_MOVES = "{line:moves}. {point}"
    RIGHT = "Right. Keep going."
    FIND_NEXT = "Find the next move."
    SOLVED = "Solved!"
    WINS_TOO = "We had {expected} in mind, but {move} wins too."
    HOLDS_TOO = "We had {expected} in mind, but {move} holds too."
    WRONG = "{move} is not it."
    UNRATED = "Solve a puzzle to get a rating."
    NO_RATING_YET = "No rating yet · {streak} in a row · {solved} solved"
    PROGRESS = "Your rating: {rating}{change} · {streak} in a row · {solved} solved"
