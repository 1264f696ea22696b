"""The guide's lists of openings. They come from the referee's own, so they cannot go stale."""

from collections import defaultdict
from urllib.parse import urlencode

from django.template.loader import render_to_string
from django.urls import reverse

from games.engine import openings
from games.engine.notation import read_fen

_PRESET = {"ruleset": "american", "draws": "tournament"}


def deck() -> str:
    grouped: dict[str, dict[str, list[tuple[str, str]]]] = defaultdict(dict)
    for first, reply, third in openings.BALLOTS:
        url = _front_page(opening=f"{first},{reply},{third}")
        grouped[first].setdefault(reply, []).append((third, url))
    firsts = [
        (first, openings.name_of("american", None, [first]), replies.items())
        for first, replies in grouped.items()
    ]
    return render_to_string("pages/parts/deck.html", {"firsts": firsts})


def names() -> str:
    rows = [(name, moves.split(), _play_on_from(moves)) for name, moves in openings.NAMES.items()]
    return render_to_string("pages/parts/opening_names.html", {"rows": rows})


def _play_on_from(moves: str) -> str:
    if tuple(moves.split()) in openings.BALLOTS:
        return _front_page(opening=moves.replace(" ", ","))
    fen = openings.fen_after(moves)
    mover = read_fen(fen).turn
    return _front_page(mode="screen", fen=fen, **{mover.value: "human", mover.opponent.value: "ai"})


def _front_page(**choices: str) -> str:
    return f"{reverse('home')}?{urlencode(_PRESET | choices, safe=',:')}"


# In the Markdown, each is a paragraph by itself.
PLACEHOLDERS = {"{deck}": deck, "{opening-names}": names}
