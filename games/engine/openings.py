"""American openings: the American Checker Federation's deck of 156 ballots, and the traditional names."""

from collections.abc import Sequence
from functools import cache, lru_cache

from games.engine.game import Game
from games.engine.rulesets import Draws, Ruleset

# Red's first move, Black's reply, and the third moves that go with them.
_DECK = {
    "9-13": {
        "21-17": "5-9 6-9",
        "22-17": "13x22",
        "22-18": "6-9 10-14 10-15 11-15 11-16 12-16",
        "23-18": "5-9 6-9 10-15 11-15 11-16 12-16",
        "23-19": "5-9 6-9 10-14 10-15 11-16",
        "24-19": "5-9 6-9 10-14 11-15 11-16",
        "24-20": "5-9 6-9 10-14 10-15 11-15 11-16",
    },
    "9-14": {
        "22-17": "5-9 6-9 11-15 11-16",
        "22-18": "5-9 10-15 11-15 11-16",
        "23-18": "14x23",
        "23-19": "5-9 11-16 14-18",
        "24-19": "5-9 11-15 11-16",
        "24-20": "5-9 10-15 11-15 11-16",
    },
    "10-14": {
        "22-17": "7-10 9-13 11-15 11-16 14-18",
        "22-18": "6-10 7-10 11-15 11-16 12-16",
        "23-18": "14x23",
        "23-19": "6-10 7-10 11-15 11-16 14-18",
        "24-19": "6-10 7-10 11-16 14-18",
        "24-20": "6-10 7-10 11-15 11-16 14-18",
    },
    "10-15": {
        "21-17": "6-10 7-10 9-13 11-16 15-18",
        "22-17": "6-10 7-10 9-13 11-16 15-19",
        "22-18": "15x22",
        "23-18": "6-10 7-10 9-14 11-16 12-16",
        "23-19": "6-10 7-10 11-16",
        "24-19": "15x24",
        "24-20": "6-10 7-10 15-19",
    },
    "11-15": {
        "21-17": "8-11 9-13 9-14 15-19",
        "22-17": "8-11 9-13 15-18 15-19",
        "22-18": "15x22",
        "23-18": "8-11 9-14 10-14 12-16 15-19",
        "23-19": "8-11 9-13 9-14",
        "24-19": "15x24",
        "24-20": "8-11 12-16 15-18",
    },
    "11-16": {
        "21-17": "7-11 8-11 9-13 9-14 16-20",
        "22-17": "7-11 8-11 9-13 16-20",
        "22-18": "7-11 8-11 16-19 16-20",
        "23-18": "7-11 8-11 9-14 10-14 16-20",
        "23-19": "16x23",
        "24-19": "7-11 8-11 16-20",
        "24-20": "7-11 16-19",
    },
    "12-16": {
        "21-17": "9-13 9-14 16-19 16-20",
        "22-17": "16-19 16-20",
        "22-18": "16-19 16-20",
        "23-18": "16-19 16-20",
        "24-19": "16-20",
        "24-20": "8-12 10-15",
    },
}

BALLOTS = [
    (first, reply, third)
    for first, replies in _DECK.items()
    for reply, thirds in replies.items()
    for third in thirds.split()
]

# Each names the position after its moves.
NAMES = {
    "Edinburgh": "9-13",
    "Double Corner": "9-14",
    "Denny": "10-14",
    "Kelso": "10-15",
    "Old Faithful": "11-15",
    "Bristol": "11-16",
    "Dundee": "12-16",
    "Switcher": "11-15 21-17",
    "Single Corner": "11-15 22-18",
    "Cross": "11-15 23-18",
    "Second Double Corner": "11-15 24-19",
    "Ayrshire Lassie": "11-15 24-20",
    "Bristol Cross": "11-16 23-18",
    "Paisley": "11-16 24-19",
    "Dyke": "11-15 22-17 15-19",
    "Will-o'-the-Wisp": "11-15 23-19 9-13",
    "Boston": "11-15 22-17 9-13 17-14",
    "Nailor": "11-15 23-19 8-11 26-23",
    "Defiance": "11-15 23-19 9-14 27-23",
    "Maid of the Mill": "11-15 22-17 8-11 17-13 15-18",
    "Alma": "11-15 23-19 8-11 22-17 3-8",
    "Old Fourteenth": "11-15 23-19 8-11 22-17 4-8",
    "Laird and Lady": "11-15 23-19 8-11 22-17 9-13",
    "Glasgow": "11-15 23-19 8-11 22-17 11-16",
    "Centre": "11-15 23-19 8-11 22-17 15-18",
    "Fife": "11-15 23-19 9-14 22-17 5-9",
    "Souter": "11-15 23-19 9-14 22-17 6-9",
    "Whilter": "11-15 23-19 9-14 22-17 7-11",
    "Edinburgh Single": "9-13 22-18 11-15",
    "Wilderness": "9-13 22-18 11-16",
    "Double Cross": "9-14 23-18 14x23",
    "Black Hole": "10-14 22-17 9-13",
    "White Doctor": "10-14 22-18 12-16",
    "Octopus": "10-15 21-17 7-10",
    "Skullcracker": "10-15 22-17 15-19",
    "Black Widow": "11-16 23-19 16x23",
}
# Men move only forward, so no other order of moves takes longer to reach a named position.
_LONGEST = max(len(moves.split()) for moves in NAMES.values())


def name_of(ruleset: str, start_fen: str | None, moves: Sequence[str]) -> str | None:
    """That of the latest named position that the game has passed through, by whatever order of moves."""
    return _name_after(start_fen, tuple(moves[:_LONGEST])) if ruleset == Ruleset.AMERICAN else None


def fen_after(moves: str) -> str:
    return _fens(None, moves.split())[-1]


@lru_cache(8192)
def _name_after(start_fen: str | None, moves: tuple[str, ...]) -> str | None:
    names = _names_by_fen()
    return next((names[fen] for fen in reversed(_fens(start_fen, moves)) if fen in names), None)


@cache
def _names_by_fen() -> dict[str, str]:
    return {fen_after(moves): name for name, moves in NAMES.items()}


def _fens(start_fen: str | None, moves: Sequence[str]) -> list[str]:
    game = Game(Ruleset.AMERICAN, Draws.NONE, start_fen)
    for move in moves:
        game.play(move)
    return [state.fen for state in game.states]
