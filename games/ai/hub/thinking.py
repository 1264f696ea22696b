"""One search, from `go` to `done`."""

import random
import threading
import time
from collections.abc import Callable

from games.ai import book
from games.ai.analysis import analyse_state
from games.ai.hub.syntax import write_move, write_score
from games.ai.hub.timing import Budget
from games.ai.lines import Analysis
from games.ai.options import Limit, Options
from games.engine import Move, State

Send = Callable[..., None]

# Enough to name a reply to ponder on.
_GLANCE = 5_000


class Thinking:
    """`run` belongs to the searching thread, and the other methods to the one that reads commands."""

    def __init__(self, state: State, budget: Budget, options: Options, send: Send) -> None:
        self._state, self._budget, self._options, self._send = state, budget, options, send
        self._stop = threading.Event()
        self._began = time.monotonic()
        self._clock_started: float | None = None

    def start_clock(self) -> None:
        """At once for `go think`, and at `ponder-hit` for `go ponder`."""
        if self._clock_started is None:
            self._clock_started = time.monotonic()
            threading.Thread(target=self._stop_in_time, daemon=True).start()

    def stop(self) -> None:
        self._stop.set()

    def run(self, *, is_analysis: bool, uses_book: bool) -> tuple[Move, ...]:
        """The move, and the line that is expected to follow."""
        state, limit = self._state, Limit(self._budget.nodes, self._budget.depth, stop=self._stop)
        choices = state.legal_moves
        if not is_analysis:
            known = book.moves_for(state) if uses_book else []
            if known or len(choices) == 1:
                choices, limit = (random.choice(known or choices),), Limit(_GLANCE, stop=self._stop)
        try:
            found = analyse_state(
                state,
                limit,
                bonuses=dict.fromkeys(choices, 0),
                options=self._options,
                report=self._after_depth,
            )
        finally:
            self.stop()
        self._send_info(found)
        return found.line

    def _stop_in_time(self) -> None:
        self._stop.wait(self._budget.seconds)
        self.stop()

    def _after_depth(self, found: Analysis) -> None:
        if not self._stop.is_set():
            self._send_info(found)
        started, last_start = self._clock_started, self._budget.last_start
        # Time spent pondering counts toward the depth that the move deserves.
        if started is not None and last_start is not None and time.monotonic() - self._began > last_start:
            self.stop()

    def _send_info(self, found: Analysis) -> None:
        seconds = time.monotonic() - self._began
        self._send(
            "info",
            depth=found.depth,
            score=write_score(found.score),
            nodes=found.nodes,
            time=f"{seconds:.3f}",
            nps=f"{found.nodes / max(seconds, 0.001) / 1e6:.1f}",
            pv=" ".join(map(write_move, found.line)),
        )
