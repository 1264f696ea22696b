"""Endgame drills: the visitor plays against the best defence, and a slip is taken back and explained."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from games.engine import Ruleset
from games.study.learn.drills.judging import Drill
from games.study.learn.exercises import worded


@cache
def by_slug() -> dict[str, dict[str, Drill]]:
    """Each under the rulesets for which it has a position."""
    written = tomllib.loads((Path(__file__).parents[1] / "data" / "drills.toml").read_text(encoding="utf-8"))
    return {
        slug: {name: _drill(slug, Ruleset(name), **fields) for name in fields["positions"]}
        for slug, fields in written.items()
    }


def _drill(slug: str, ruleset: Ruleset, positions: dict[str, str], kind: Any, **texts: str) -> Drill:
    words = {name: worded(text, ruleset) for name, text in texts.items()}
    return Drill(slug, ruleset, positions[ruleset], kind, **words)


def of_ruleset(ruleset: Ruleset) -> list[Drill]:
    return [versions[ruleset] for versions in by_slug().values() if ruleset in versions]
