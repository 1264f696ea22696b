"""The shipped drills."""

import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Literal

from games.engine import Game, Ruleset


@dataclass(frozen=True)
class Drill:
    slug: str
    title: str
    positions: dict[str, str]
    kind: Literal["win", "crown", "block", "hold"]
    goal: str
    # Said with each hint.
    idea: str
    lesson: str

    def game(self, ruleset: Ruleset, moves: Sequence[str]) -> Game:
        game = Game(ruleset, "tournament", self.positions[ruleset])
        for move in moves:
            game.play(move)
        return game


@cache
def by_slug() -> dict[str, Drill]:
    written = tomllib.loads((Path(__file__).parents[1] / "data" / "drills.toml").read_text(encoding="utf-8"))
    return {slug: Drill(slug, **fields) for slug, fields in written.items()}
