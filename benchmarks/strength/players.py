"""The players of a match. Each takes a game and a seed, and gives its move."""

import io
import json
import random
import subprocess
import sys
import tarfile
import tempfile
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

from games.ai import levels
from games.engine import Game, Move
from games.engine.notation import read_fen
from tests.support import beginner

Player = Callable[[Game, int], Move]

_HERE = Path(__file__).parent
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
    print(json.dumps(str(choose_move(game, 5, asked["seed"], asked["seconds"]))), flush=True)
"""


def make(name: str, seconds: float | None = None, nodes: int | None = None) -> Player:
    """`random`, `beginner`, `samuel`, `git:REVISION` for level 5 as it was then, or a level's number.

    A level may have settings changed: `5:contempt=0,cut_margin=40,weights=new.npz`.
    """
    kind, _, detail = name.partition(":")
    if name == "random":
        return lambda game, seed: random.Random(seed).choice(game.legal_moves())
    if name == "beginner":
        return beginner.choose_move
    if name == "samuel":
        return Samuel(seconds or 0.05)
    if kind == "git":
        return Revision(detail, seconds)
    if kind not in map(str, levels.LEVELS):
        raise ValueError(f"Unknown player {name!r}. The players are {make.__doc__}")
    level = levels.LEVELS[int(kind)]
    if seconds or nodes:
        level = replace(level, limit=replace(level.limit, nodes=nodes, seconds=seconds))
    for setting in filter(None, detail.split(",")):
        level = _changed(level, *setting.split("=", 1))
    return lambda game, seed: levels.move_at(level, game.state, seed)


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

    def __init__(self, *arguments: str, folder: str | None = None) -> None:
        pipes: dict[str, Any] = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        self._process = subprocess.Popen([sys.executable, *arguments], cwd=folder, text=True, **pipes)

    def ask(self, **question: Any) -> Any:
        assert self._process.stdin
        assert self._process.stdout
        print(json.dumps(question), file=self._process.stdin, flush=True)
        if answer := self._process.stdout.readline():
            return json.loads(answer)
        raise RuntimeError("The opponent's process has ended. For samuel: pip install '.[benchmarks]'")


class Revision(_Worker):
    def __init__(self, revision: str, seconds: float | None) -> None:
        self._seconds = seconds
        self._game: Game | None = None
        self._moves_sent = 0
        self._folder = tempfile.TemporaryDirectory()
        archive = subprocess.check_output(["git", "archive", revision, "games"], cwd=_HERE.parent.parent)
        with tarfile.open(fileobj=io.BytesIO(archive)) as files:
            files.extractall(self._folder.name, filter="data")
        super().__init__("-c", _REVISION_WORKER, folder=self._folder.name)

    def __call__(self, game: Game, seed: int) -> Move:
        start = None
        if game is not self._game:
            self._game, self._moves_sent = game, 0
            start = game.state.ruleset, game.state.draws, game.states[0].fen
        moves = [str(move) for move in game.moves[self._moves_sent :]]
        self._moves_sent += len(moves)
        return game.state.find_move(self.ask(start=start, moves=moves, seed=seed, seconds=self._seconds))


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
