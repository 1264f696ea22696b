"""How long to think, from what `level` said."""

from dataclasses import dataclass

from games.ai.hub.syntax import Arguments, read_number

# What a move may lose on its way to the GUI, in seconds.
_LAG = 0.02
_SHORTEST = 0.001
_LONGEST = 365 * 24 * 3600
# The time is shared among this many moves, unless fewer are left before the next time control.
_MOVES_AHEAD = 25
# No new depth is begun after this share of a move's time, and one that is under way gets this multiple.
_LAST_START, _OVERRUN = 0.7, 2.5
_MOST_OF_THE_CLOCK = 0.6


@dataclass(frozen=True)
class Budget:
    """The search stops at the first limit that it reaches. With none, it goes on until it is stopped."""

    depth: int | None = None
    nodes: int | None = None
    seconds: float | None = None
    last_start: float | None = None


def read_budget(level: Arguments) -> Budget:
    depth, nodes = (
        int(read_number(name, level[name], 1)) if name in level else None for name in ("depth", "nodes")
    )
    limits, last_start = [], None
    if "move-time" in level:
        limits.append(read_number("move-time", level["move-time"], 0))
    if "time" in level:
        moves, increment = (read_number(name, level.get(name, "0"), 0) for name in ("moves", "inc"))
        # The increment is added before the move, so the time may be below 0.
        left = read_number("time", level["time"]) + increment - _LAG
        ahead = min(max(moves, 1) if moves else _MOVES_AHEAD, _MOVES_AHEAD)
        share = (left + (ahead - 1) * (increment - _LAG)) / ahead
        limits.append(min(share * _OVERRUN, left * _MOST_OF_THE_CLOCK))
        last_start = share * _LAST_START
    if not limits or "infinite" in level:
        return Budget(depth, nodes)
    return Budget(depth, nodes, min(max(min(limits), _SHORTEST), _LONGEST), last_start)
