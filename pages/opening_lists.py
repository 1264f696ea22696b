"""The guide's lists of openings. They come from the referee's own, so they cannot go stale."""

from collections import defaultdict

from django.template.loader import render_to_string
from django.urls import reverse

from games.engine import openings
from pages.diagrams import Diagram


def deck() -> str:
    grouped: dict[str, dict[str, list[tuple[str, str]]]] = defaultdict(dict)
    for first, reply, third in openings.BALLOTS:
        url = _play_ballot(first, reply, third)
        grouped[first].setdefault(reply, []).append((third, url))
    firsts = [
        (first, openings.name_of("american", None, [first]), replies.items())
        for first, replies in grouped.items()
    ]
    return render_to_string("pages/parts/deck.html", {"firsts": firsts})


def names() -> str:
    rows = [(name, moves.split(), _play_on_from(moves)) for name, moves in openings.NAMES.items()]
    return render_to_string("pages/parts/opening_names.html", {"rows": rows})


def _play_on_from(moves: str) -> str | None:
    if tuple(moves.split()) in openings.BALLOTS:
        return _play_ballot(*moves.split())
    return Diagram("", openings.fen_after(moves), draws="tournament").play_url


def _play_ballot(*moves: str) -> str:
    return f"{reverse('home')}?ruleset=american&draws=tournament&opening={','.join(moves)}"


# In the Markdown, each is a paragraph by itself.
PLACEHOLDERS = {"{deck}": deck, "{opening-names}": names}
