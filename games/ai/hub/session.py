"""Answers a GUI's commands. Searches run on a thread of their own, so that it can still listen."""

import threading
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from importlib.metadata import version

from games.ai import compiling
from games.ai.analysis import analyse_state
from games.ai.builds import build_of
from games.ai.hub import syntax
from games.ai.hub.syntax import Arguments, HubError
from games.ai.hub.thinking import Thinking
from games.ai.hub.timing import read_budget
from games.ai.options import FOR_PLAY, Limit
from games.ai.parallel import MOST_THREADS
from games.engine import Draws, Move, Ruleset, State
from games.engine.errors import quote

# Scan's name for the 10×10 game.
_VARIANTS = {"normal": Ruleset.INTERNATIONAL_10} | {str(ruleset): ruleset for ruleset in Ruleset}
_FEWEST_TABLE_BITS, _TABLE_BITS, _MOST_TABLE_BITS = 16, 22, 28


class Session:
    def __init__(self, write: Callable[[str], None]) -> None:
        self._write, self._writing = write, threading.Lock()
        self._searcher = ThreadPoolExecutor(1, "hub-search")
        self._thinking: Thinking | None = None
        self._options, self._uses_book = replace(FOR_PLAY, table_bits=_TABLE_BITS), True
        # After a variant or a position that was refused, there is none until a good one comes.
        self._ruleset: Ruleset | None = Ruleset.INTERNATIONAL_10
        self._state: State | None = State.start(Ruleset.INTERNATIONAL_10)
        self._ready: set[Ruleset] = set()
        # The `level` lines before a search add up. With none, the last search's hold.
        self._level: Arguments = {"move-time": "1"}
        self._new_level: Arguments = {}

    def serve(self, lines: Iterable[str]) -> None:
        commands: dict[str, Callable[[Arguments], None]] = {
            "hub": self._introduce,
            "set-param": self._set_parameter,
            "init": self._initialise,
            "new-game": self._forget,
            "pos": self._set_position,
            "level": self._set_level,
            "go": self._go,
            "ponder-hit": self._ponder_hit,
            "stop": self._stop,
            "ping": lambda _: self._send("pong"),
        }
        try:
            for command, arguments in map(syntax.read_line, lines):
                if command == "quit":
                    break
                try:
                    commands.get(command, lambda _: None)(arguments)
                except HubError as error:
                    self._send("error", message=error)
        finally:
            self._stop({})
            self._searcher.shutdown()

    def _send(self, command: str, **arguments: object) -> None:
        with self._writing:
            self._write(syntax.write_line(command, **arguments))

    def _introduce(self, _arguments: Arguments) -> None:
        self._send("id", name="Crownhead", version=version("crownhead"), author="The Crownhead developers")
        self._send("param", name="variant", value="normal", type="enum", values=" ".join(_VARIANTS))
        self._send("param", name="book", value="true", type="bool")
        self._send("param", name="threads", value=1, type="int", min=1, max=MOST_THREADS)
        self._send(
            "param",
            name="tt-size",
            value=_TABLE_BITS,
            type="int",
            min=_FEWEST_TABLE_BITS,
            max=_MOST_TABLE_BITS,
        )
        self._send("wait")

    def _set_parameter(self, arguments: Arguments) -> None:
        name, value = arguments.get("name", ""), arguments.get("value", "")
        if name == "variant":
            self._ruleset = ruleset = _VARIANTS.get(value.lower())
            self._state = State.start(ruleset, Draws.TOURNAMENT) if ruleset else None
            if not ruleset:
                raise HubError(f"There is no variant {quote(value)}. Choose from: {' '.join(_VARIANTS)}")
        elif name == "book":
            if value.lower() not in ("true", "false"):
                raise HubError(f"book must be true or false, not {quote(value)}.")
            self._uses_book = value.lower() == "true"
        elif name == "threads":
            self._options = replace(
                self._options, threads=int(syntax.read_number(name, value, 1, MOST_THREADS))
            )
        elif name == "tt-size":
            bits = syntax.read_number(name, value, _FEWEST_TABLE_BITS, _MOST_TABLE_BITS)
            self._options = replace(self._options, table_bits=int(bits))

    def _initialise(self, _arguments: Arguments) -> None:
        if self._ruleset:
            self._load(self._ruleset)
        self._send("ready")

    def _load(self, ruleset: Ruleset) -> None:
        """The kernels and the network, so that no search pays for them."""
        if ruleset not in self._ready:
            compiling.load(build_of(ruleset))
            analyse_state(State.start(ruleset), Limit(nodes=1))
            self._ready.add(ruleset)

    def _forget(self, _arguments: Arguments) -> None:
        from games.ai import table  # It needs Numba, which `hub` need not wait for.

        self._searcher.submit(table.forget)

    def _set_position(self, arguments: Arguments) -> None:
        self._state, ruleset = None, self._ruleset
        if not ruleset:
            raise HubError("Set a variant that this engine plays first.")
        is_start = "start" in arguments and "pos" not in arguments
        position = ruleset.start if is_start else syntax.read_position(arguments.get("pos", ""), ruleset)
        state = State(ruleset, Draws.TOURNAMENT, position)
        for text in arguments.get("moves", "").split():
            state = state.after(syntax.read_move(text, state))
            if state.outcome and not state.outcome.winner:
                # The GUI is the arbiter, and it has let the game go on.
                state = State(ruleset, Draws.TOURNAMENT, state.position)
        if not state.legal_moves:
            raise HubError(f"The side to move has no move in {state.fen}.")
        self._state = state

    def _set_level(self, arguments: Arguments) -> None:
        read_budget(arguments)
        known = arguments.keys() & {"depth", "nodes", "move-time", "time", "infinite"}
        self._new_level = {**self._new_level, **arguments} if known else self._new_level

    def _go(self, arguments: Arguments) -> None:
        self._stop({})
        self._level, self._new_level = self._new_level or self._level, {}
        if not (state := self._state):
            self._send("error", message="There is no position to search. Send a good one with pos.")
            self._send("done")  # Or the GUI would wait for ever.
            return
        self._load(state.ruleset)
        is_analysis = "analyze" in arguments
        options = replace(self._options, shuns_repetition=not is_analysis)
        self._thinking = thinking = Thinking(state, read_budget(self._level), options, self._send)
        if "ponder" not in arguments:
            thinking.start_clock()
        self._searcher.submit(self._think, thinking, is_analysis=is_analysis)

    def _think(self, thinking: Thinking, *, is_analysis: bool) -> None:
        line: tuple[Move, ...] = ()
        try:
            line = thinking.run(is_analysis=is_analysis, uses_book=self._uses_book)
        except Exception as error:  # Such as a damaged file, or too little memory.
            self._send("error", message=error)
        self._send("done", **dict(zip(("move", "ponder"), map(syntax.write_move, line), strict=False)))

    def _ponder_hit(self, _arguments: Arguments) -> None:
        if self._thinking:
            self._thinking.start_clock()

    def _stop(self, _arguments: Arguments) -> None:
        if self._thinking:
            self._thinking.stop()
