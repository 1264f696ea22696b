"""The players of a match. Each takes a game and a seed, and gives its move."""

import io
import json
import os
import random
import subprocess
import sys
import tarfile
import tempfile
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path
from typing import Any

import django

from games.ai import levels
from games.engine import Game, Move, Ruleset
from games.engine.notation import read_fen
from tests.support import beginner

Player = Callable[[Game, int], Move]

_HERE = Path(__file__).parent
_PY_DRAUGHTS_ENGINES = {"simple": "SimpleEngine", "turbo": "TurboEngine"}
_PY_DRAUGHTS_BOARDS = {
    Ruleset.RUSSIAN: "RussianBoard",
    Ruleset.BRAZILIAN: "BrazilianBoard",
    Ruleset.INTERNATIONAL_10: "StandardBoard",
}
# What the other engines can play.
RULESETS_OF = {
    "samuel": [Ruleset.AMERICAN],
    "simple": list(_PY_DRAUGHTS_BOARDS),
    "turbo": [Ruleset.INTERNATIONAL_10],
}
_PY_DRAUGHTS_SETUP = """py-draughts needs its own environment, since pydraughts also imports as `draughts`:
    python -m venv build/py-draughts && build/py-draughts/bin/pip install py-draughts==1.10.1
    export PY_DRAUGHTS_PYTHON=build/py-draughts/bin/python"""
_REVISION_WORKER = """
import json, sys
from games.ai import choose_move
from games.engine import Game
for line in sys.stdin:
    asked = json.loads(line)
    if asked["start"]:
        game = Game(*asked["start"])
    for move in asked["moves"]:
        game.play(move)
    print(json.dumps(str(choose_move(game, asked["level"], asked["seed"], asked["seconds"]))), flush=True)
"""


def make(name: str, seconds: float | None = None, nodes: int | None = None) -> Player:
    """`random`, `beginner`, `samuel`, py-draughts' `simple` and `turbo`, a level's number,
    `git:REVISION` for level 5 as it was then, `git:REVISION:NUMBER` for another level, or `browser:NUMBER`
    for a level as it plays offline.

    A level may have settings changed: `5:contempt=0,razor_margin=40,weights=new.npz`.
    """
    kind, _, detail = name.partition(":")
    if name == "random":
        return lambda game, seed: random.Random(seed).choice(game.legal_moves())
    if name == "beginner":
        return beginner.choose_move
    if name == "samuel":
        return Samuel(seconds or 0.05)
    if name in _PY_DRAUGHTS_ENGINES:
        return PyDraughts(_PY_DRAUGHTS_ENGINES[name], seconds or 0.05)
    if kind == "git":
        revision, _, number = detail.partition(":")
        return Revision(revision, int(number or 5), seconds)
    if kind == "browser":
        return Browser(int(detail))
    if kind not in map(str, levels.LEVELS):
        raise ValueError(f"Unknown player {name!r}. The players are {make.__doc__}")
    level = levels.LEVELS[int(kind)]
    if seconds or nodes:
        level = replace(level, limit=replace(level.limit, nodes=nodes, seconds=seconds))
    for setting in filter(None, detail.split(",")):
        level = _changed(level, *setting.split("=", 1))
    if not level.limit.is_timed:
        return lambda game, seed: levels.move_at(level, game.state, seed)
    # A timed search starts from its thread's last one, and must learn nothing from the opponent's.
    own_thread = ThreadPoolExecutor(1)
    return lambda game, seed: own_thread.submit(levels.move_at, level, game.state, seed).result()


def _changed(level: levels.Level, name: str, text: str) -> levels.Level:
    """The setting may be the level's own, or one of its limit, its options or their tuning."""
    value: Any = Path(text) if name == "weights" else json.loads(text)
    change = {name: value}
    if hasattr(level.limit, name):
        return replace(level, limit=replace(level.limit, **change))
    if hasattr(level.options, name):
        return replace(level, options=replace(level.options, **change))
    if hasattr(level.options.tuning, name):
        return replace(level, options=replace(level.options, tuning=level.options.tuning._replace(**change)))
    return replace(level, **change)


class _Worker:
    """Another process that answers a line of JSON with a line of JSON."""

    def __init__(self, *arguments: str, folder: str | None = None, program: str = sys.executable) -> None:
        pipes: dict[str, Any] = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        self._process = subprocess.Popen([program, *arguments], cwd=folder, text=True, **pipes)
        self._game: Game | None = None
        self._moves_sent = 0

    def ask(self, **question: Any) -> Any:
        assert self._process.stdin
        assert self._process.stdout
        print(json.dumps(question), file=self._process.stdin, flush=True)
        if answer := self._process.stdout.readline():
            return json.loads(answer)
        raise RuntimeError("The opponent's process has ended. Is it installed? docs/ai.md says how.")

    def news_of(self, game: Game) -> tuple[str | None, list[Move]]:
        """The first position, if the game is new to the worker, and the moves that it has yet to hear."""
        fen = None
        if game is not self._game:
            self._game, self._moves_sent, fen = game, 0, game.states[0].fen
        moves = game.moves[self._moves_sent :]
        self._moves_sent += len(moves)
        return fen, moves


class Revision(_Worker):
    def __init__(self, revision: str, level: int, seconds: float | None) -> None:
        self._settings = {"level": level, "seconds": seconds}
        self._folder = tempfile.TemporaryDirectory()
        archive = subprocess.check_output(["git", "archive", revision, "games"], cwd=_HERE.parent.parent)
        with tarfile.open(fileobj=io.BytesIO(archive)) as files:
            files.extractall(self._folder.name, filter="data")
        super().__init__("-c", _REVISION_WORKER, folder=self._folder.name)

    def __call__(self, game: Game, seed: int) -> Move:
        fen, moves = self.news_of(game)
        start = fen and (game.state.ruleset, game.state.draws, fen)
        answer = self.ask(start=start, moves=list(map(str, moves)), seed=seed, **self._settings)
        return game.state.find_move(answer)


class Browser(_Worker):
    """static/js/ai/, in Node.js."""

    def __init__(self, level: int) -> None:
        os.environ.setdefault("DJANGO_SETTINGS_MODULE", "site_config.settings")
        django.setup()
        self._level = level
        super().__init__(str(_HERE / "browser_worker.js"), program="node")

    def __call__(self, game: Game, seed: int) -> Move:
        from games.templatetags.boards import describe  # It needs Django set up.

        if len(legal := game.legal_moves()) == 1:
            return legal[0]
        fen, moves = self.news_of(game)
        start = fen and {"ruleset": describe(game.state.ruleset), "draws": game.state.draws, "fen": fen}
        answer = self.ask(start=start, moves=list(map(str, moves)), level=self._level, seed=seed)
        return game.state.find_move(answer)


class PyDraughts(_Worker):
    """Each side checks the other's moves, so a difference between the rules stops the match."""

    def __init__(self, engine: str, seconds: float) -> None:
        if not (python := os.environ.get("PY_DRAUGHTS_PYTHON")):
            raise RuntimeError(_PY_DRAUGHTS_SETUP)
        super().__init__(str(_HERE / "py_draughts_worker.py"), engine, str(seconds), program=python)

    def __call__(self, game: Game, seed: int) -> Move:
        if len(legal := game.legal_moves()) == 1:
            return legal[0]
        fen, moves = self.news_of(game)
        played = [(move.origin, move.target, *sorted(move.captured)) for move in moves]
        path = tuple(self.ask(board=_PY_DRAUGHTS_BOARDS[game.state.ruleset], fen=fen, moves=played))
        for move in legal:
            if move.path == path:
                return move
        raise RuntimeError(f"py-draughts played {path} in {game.fen}, which the referee does not allow.")


class Samuel(_Worker):
    def __init__(self, seconds: float) -> None:
        super().__init__(str(_HERE / "samuel_worker.py"), str(seconds))
        self.nodes = 0

    def __call__(self, game: Game, seed: int) -> Move:
        legal = game.legal_moves()
        if len(legal) == 1:
            return legal[0]
        # Replaying the king moves since the last reset lets it see repetitions.
        since = len(game.moves) - game.state.quiet
        replay = [(move.origin, move.target) for move in game.moves[since:]]
        answer = self.ask(fen=game.states[since].fen, replay=replay, turn=game.fen[0])
        self.nodes += answer["nodes"]
        after = read_fen(answer["fen"], game.state.ruleset)
        for move in legal:
            reached = game.state.position.after(move)
            if (reached.red, reached.black) == (after.red, after.black):
                return move
        # It cannot finish a capture that ends where it began; play that for it.
        return next(move for move in legal if move.origin == move.target)
