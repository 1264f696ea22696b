"""The shipped drills."""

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
    return {slug: _by_ruleset(slug, **fields) for slug, fields in written.items()}


def _by_ruleset(slug: str, positions: dict[str, str], kind: Any, **texts: str) -> dict[str, Drill]:
    def drill(ruleset: Ruleset) -> Drill:
        words = {name: worded(text, ruleset) for name, text in texts.items()}
        return Drill(slug, ruleset, positions[ruleset], kind, **words)

    return {name: drill(Ruleset(name)) for name in positions}


def of_ruleset(ruleset: Ruleset) -> list[Drill]:
    return [versions[ruleset] for versions in by_slug().values() if ruleset in versions]
