"""A Swiss round: the matching with the fewest faults, among those that let the later rounds be paired."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, combinations, islice
from typing import Self

from games.engine import Side
from games.tournaments.pairing import Round, look_ahead, matching, round_robin
from games.tournaments.pairing.matching import Matching, Pair, pair_of
from games.tournaments.standings import Result

MOST_ROUNDS = 30
# In an odd field, the bye is one more opponent.
BYE = -1

_MOST_CANDIDATES = 30
# The cost of each fault, the least first. One of a kind outweighs all of those before it in a whole round.
_OUT_OF_ORDER = 1
_UNWANTED_COLOUR = 1 << 17
_BYE_AFTER_FEWER_GAMES = 1 << 28
# Below a gap in scores, or a leader could block their rivals to meet weaker players.
_BLOCKED = 1 << 36
_SCORE_GAP = 1 << 44
_BYE_SCORE = 1 << 66
_BROKEN_COLOUR_RULE = 1 << 74
_BYE_AFTER_FORFEIT_WIN = 1 << 88
_REPEAT = 1 << 90


@dataclass(frozen=True)
class Player:
    id: int
    points: float = 0
    colours: tuple[Side, ...] = ()
    # One for each round in which they were paired, BYE included.
    opponents: tuple[int, ...] = ()
    won_by_forfeit: bool = False
    sits_out: bool = False
    has_blocked: frozenset[int] = frozenset()

    @classmethod
    def after(
        cls, results: Sequence[Result], player: int, *, sits_out: bool, has_blocked: Iterable[int] = ()
    ) -> Self:
        """A game against the AI takes the place of a bye."""
        return cls(
            player,
            sum(result.points for result in results),
            tuple(result.side for result in results if result.side),
            tuple({result.round: result.opponent or BYE for result in results}.values()),
            any(result.is_forfeit and result.points for result in results),
            sits_out,
            frozenset(has_blocked),
        )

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


def most_rounds(players: int) -> int:
    """Before anyone must meet an opponent again, or have a second bye."""
    return min(round_robin.round_count(players), MOST_ROUNDS)


def suggested_rounds(players: int) -> int:
    """One more than it takes to leave a single perfect score, since draws are common.

    Up to four players all meet. With more, nobody meets over half of the field, so close scores can meet.
    """
    if players <= 4:
        return most_rounds(players)
    return min((players - 1).bit_length() + 1, (players + 1) // 2)


def pair(seeded: Sequence[Player], rounds_left: int = 1, *, may_repeat: bool = False) -> Round | None:
    """None if no legal round exists. With `may_repeat`, it then has as few repeated pairings as it can.

    `rounds_left` includes this one. Among equal scores, the players' order is their seeding.
    """
    players = sorted((one for one in seeded if not one.sits_out), key=lambda one: -one.points)
    ids, costs = _ids(players), _game_costs(players) | _bye_costs(players)
    legal = {pair: cost for pair, cost in costs.items() if cost < _REPEAT}
    candidates = matching.cheapest_first(ids, legal)
    if (best := next(candidates, None)) is not None:
        return _as_round(_looking_ahead(best, candidates, seeded, rounds_left), players)
    return _as_round(matching.cheapest(ids, costs) or frozenset(), players) if may_repeat else None


def _looking_ahead(
    best: Matching, others: Iterator[Matching], field: Sequence[Player], rounds: int
) -> Matching:
    """The best round that leaves as many later ones as the field can have."""
    ids = _ids(field)
    met = {pair_of(player.id, opponent) for player in field for opponent in player.opponents}
    unplayed = frozenset(combinations(sorted(ids), 2)) - met
    if not look_ahead.is_needed(ids, unplayed, rounds):
        return best
    schedule = look_ahead.longest_schedule(ids, unplayed, rounds)
    later = max(0, len(schedule) - 1)
    for candidate in islice(chain([best], others), _MOST_CANDIDATES):
        if len(look_ahead.longest_schedule(ids, unplayed - candidate, later)) == later:
            return candidate
    return best if any(player.sits_out for player in field) else schedule[0]


def _ids(players: Sequence[Player]) -> list[int]:
    return [player.id for player in players] + [BYE] * (len(players) % 2)


def _game_costs(players: list[Player]) -> dict[Pair, int]:
    as_red, as_black = ([player.cost_of(side) for player in players] for side in Side)
    group_sizes = Counter(player.points for player in players)
    costs = {}
    for (first, higher), (second, lower) in combinations(enumerate(players), 2):
        gap = round(2 * (higher.points - lower.points))
        # The top half of a score group meets its bottom half. Across groups, neighbours meet.
        distance = 1 if gap else group_sizes[higher.points] // 2
        costs[pair_of(higher.id, lower.id)] = (
            higher.opponents.count(lower.id) * _REPEAT
            + min(as_red[first] + as_black[second], as_black[first] + as_red[second])
            + gap**2 * _SCORE_GAP
            + (lower.id in higher.has_blocked or higher.id in lower.has_blocked) * _BLOCKED
            + abs(second - first - distance) * _OUT_OF_ORDER
        )
    return costs


def _bye_costs(players: list[Player]) -> dict[Pair, int]:
    """Among equal scores the bye spares a latecomer, who has waited already."""
    if len(players) % 2 == 0:
        return {}
    most_games = max(len(player.colours) for player in players)
    return {
        pair_of(player.id, BYE): player.opponents.count(BYE) * _REPEAT
        + player.won_by_forfeit * _BYE_AFTER_FORFEIT_WIN
        + round(2 * player.points) * _BYE_SCORE
        + (most_games - len(player.colours)) * _BYE_AFTER_FEWER_GAMES
        + (len(players) - index) * _OUT_OF_ORDER
        for index, player in enumerate(players)
    }


def _as_round(pairs: Matching, players: list[Player]) -> Round:
    """The boards are in the order of their higher players."""
    places = {player.id: place for place, player in enumerate(players)}
    games = sorted(sorted(places[player] for player in pair) for pair in pairs if BYE not in pair)
    boards = [_with_colours(players[high], players[low], board) for board, (high, low) in enumerate(games)]
    return Round(boards, next((player for other, player in pairs if other == BYE), None))


def _with_colours(higher: Player, lower: Player, board: int) -> tuple[int, int]:
    """If both ways cost the same, the higher player has their wish. Without one, the boards alternate."""

    def cost(side: Side) -> tuple[int, int, bool]:
        own = higher.cost_of(side)
        return own + lower.cost_of(side.opponent), own, (side is Side.RED) == bool(board % 2)

    return (higher.id, lower.id) if min(Side, key=cost) is Side.RED else (lower.id, higher.id)
