"""A Swiss round, as a maximum-weight matching.

Two players who have met, and a player and a second bye, have no edge. So a legal round is found whenever one
exists, and the weights only choose among the legal ones.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

import rustworkx

from games.engine import Side
from games.tournaments.pairing.round import Round

MOST_ROUNDS = 30

# The cost of each fault, the least first. One of a kind outweighs all of those before it in a whole round.
_OUT_OF_ORDER = 1
_UNWANTED_COLOUR = 1 << 17
_BYE_AFTER_FEWER_GAMES = 1 << 28
_SCORE_GAP = 1 << 36
_BYE_SCORE = 1 << 58
_BROKEN_COLOUR_RULE = 1 << 66
_NO_FAULT = 1 << 80


@dataclass(frozen=True)
class Player:
    id: int
    points: float = 0
    colours: tuple[Side, ...] = ()
    opponents: frozenset[int] = frozenset()
    had_bye: bool = False

    def cost_of(self, side: Side) -> int:
        """Of having this colour next."""
        colours = (*self.colours, side)
        excess = 2 * colours.count(side) - len(colours)
        broken = max(0, abs(excess) - 2) + (colours[-3:] == (side,) * 3)
        unwanted = 2 * (excess > 1) + (colours[-2:] == (side,) * 2)
        return broken * _BROKEN_COLOUR_RULE + unwanted * _UNWANTED_COLOUR

    @property
    def due_colour(self) -> Side:
        return min(Side, key=self.cost_of)


def suggested_rounds(players: int) -> int:
    """One more than it takes to leave a single perfect score, since draws are common.

    Up to four players all meet. With more, it is never so many rounds that a full field could run out of
    legal pairings.
    """
    if players <= 4:
        return 3 if players > 2 else 1
    return min((players - 1).bit_length() + 1, (players + 1) // 2)


def pair(seeded: Sequence[Player]) -> Round | None:
    """None if no legal round exists. Among equal scores, the players' order is their seeding."""
    players = sorted(seeded, key=lambda player: -player.points)
    count = len(players)
    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    graph.add_nodes_from(range(count + count % 2))
    # One by one: a single call would keep the interpreter from other threads for as long as it took.
    for first, second, cost in _game_costs(players) + _bye_costs(players):
        graph.add_edge(first, second, _NO_FAULT - cost)
    matching = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=lambda weight: weight)
    if 2 * len(matching) < count:
        return None
    pairs = sorted(sorted(pair) for pair in matching)
    games = [(players[higher], players[lower]) for higher, lower in pairs if lower < count]
    bye = next((players[higher].id for higher, lower in pairs if lower == count), None)
    return Round([_with_colours(*game, board) for board, game in enumerate(games)], bye)


def _game_costs(players: list[Player]) -> list[tuple[int, int, int]]:
    as_red, as_black = ([player.cost_of(side) for player in players] for side in Side)
    group_sizes = Counter(player.points for player in players)
    costs = []
    for (first, higher), (second, lower) in combinations(enumerate(players), 2):
        if lower.id in higher.opponents:
            continue
        gap = round(2 * (higher.points - lower.points))
        # The top half of a score group meets its bottom half. Across groups, neighbours meet.
        distance = 1 if gap else group_sizes[higher.points] // 2
        colours = min(as_red[first] + as_black[second], as_black[first] + as_red[second])
        cost = colours + gap**2 * _SCORE_GAP + abs(second - first - distance) * _OUT_OF_ORDER
        costs.append((first, second, cost))
    return costs


def _bye_costs(players: list[Player]) -> list[tuple[int, int, int]]:
    """The bye is one more node. Among equal scores it spares a latecomer, who has waited already."""
    count = len(players)
    if count % 2 == 0:
        return []
    most_games = max(len(player.colours) for player in players)
    return [
        (
            index,
            count,
            round(2 * player.points) * _BYE_SCORE
            + (most_games - len(player.colours)) * _BYE_AFTER_FEWER_GAMES
            + (count - index) * _OUT_OF_ORDER,
        )
        for index, player in enumerate(players)
        if not player.had_bye
    ]


def _with_colours(higher: Player, lower: Player, board: int) -> tuple[int, int]:
    """If both ways cost the same, the higher player has their wish. Without one, the boards alternate."""

    def cost(side: Side) -> tuple[int, int, bool]:
        own = higher.cost_of(side)
        return own + lower.cost_of(side.opponent), own, (side is Side.RED) == bool(board % 2)

    return (higher.id, lower.id) if min(Side, key=cost) is Side.RED else (lower.id, higher.id)
