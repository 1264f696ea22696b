"""The pages that a browser caches, and the addresses for which they stand in."""

from typing import NamedTuple

from django.urls import reverse

from games.engine import Ruleset


class StandIn(NamedTuple):
    """A cached page that is shown for other addresses, and reads its own from `location`."""

    # A regular expression, in JavaScript's syntax.
    paths: str
    page: str
    # Also when the server answers 404, as it does for what was begun without it.
    if_not_found: bool = False


def cached() -> list[str]:
    """Each is made once a release, for a passer-by, so it must not depend on the date or the database."""
    return [
        *map(reverse, ("home", "offline", "rules", "rulesets", "strategy", "faq")),
        *(reverse("ruleset-rules", args=[ruleset]) for ruleset in Ruleset),
        *(stand_in.page for stand_in in stand_ins()),
    ]


def stand_ins() -> list[StandIn]:
    return [
        StandIn("^/games/[0-9A-Za-z]{12}/$", reverse("offline-game"), if_not_found=True),
        StandIn("^/learn/$", reverse("offline-course")),
        StandIn("^/learn/[^/]+/$", reverse("offline-lesson")),
        StandIn("^/puzzles/([^/]+/)?$", reverse("offline-puzzle")),
    ]
