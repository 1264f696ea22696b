"""Ways to put every player in a pair, by rustworkx's maximum-weight matching."""

import heapq
from collections.abc import Iterator, Mapping, Sequence

import rustworkx

# The lower id first.
Pair = tuple[int, int]
Matching = frozenset[Pair]

_ABOVE_ANY_COST = 1 << 96


def pair_of(first: int, second: int) -> Pair:
    return (first, second) if first < second else (second, first)


def cheapest(players: Sequence[int], costs: Mapping[Pair, int]) -> Matching | None:
    """Only the pairs that have a cost may be used. None if that leaves someone out."""
    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    nodes = {player: graph.add_node(player) for player in players}
    # One by one: a single call would keep the interpreter from other threads for as long as it took.
    for (first, second), cost in costs.items():
        graph.add_edge(nodes[first], nodes[second], _ABOVE_ANY_COST - cost)
    found = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=lambda weight: weight)
    if 2 * len(found) < len(players):
        return None
    return frozenset(pair_of(players[first], players[second]) for first, second in found)


def cheapest_first(players: Sequence[int], costs: Mapping[Pair, int]) -> Iterator[Matching]:
    """Every matching, by Murty's method: a later one keeps some pairs of an earlier one, and bans one."""
    queue: list[tuple[int, list[Pair], list[Pair], frozenset[Pair]]] = []

    def add_cheapest(kept: list[Pair], banned: frozenset[Pair]) -> None:
        taken = {player for pair in kept for player in pair}
        allowed = {
            pair: cost for pair, cost in costs.items() if pair not in banned and taken.isdisjoint(pair)
        }
        rest = cheapest([player for player in players if player not in taken], allowed)
        if rest is not None:
            heapq.heappush(queue, (sum(costs[pair] for pair in (*kept, *rest)), kept, sorted(rest), banned))

    add_cheapest([], frozenset())
    while queue:
        _, kept, rest, banned = heapq.heappop(queue)
        yield frozenset(kept + rest)
        for index, pair in enumerate(rest):
            add_cheapest(kept + rest[:index], banned | {pair})
