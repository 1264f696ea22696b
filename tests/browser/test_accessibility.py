"""axe on one page of each route that a visitor's links lead to. Other tests check what appears during use."""

from itertools import cycle
from urllib.parse import urlsplit

import pytest
from django.urls import Resolver404, resolve

from tests.browser.test_tournament import organise
from tests.support.positions import RED_WINS_IN_ONE

pytestmark = pytest.mark.slow

BOARDS, PIECE_SETS = ("green", "wood", "marble", "contrast"), ("classic", "wood", "glass", "contrast")
UNLINKED = ["/find/", "/nowhere/", "/offline/", "/strategy/tempo/"]
LINKS = "() => [...document.links].filter((link) => link.host === location.host).map((link) => link.pathname)"


def choose_look(player, board, pieces):
    look = {"boardTheme": board, "pieceSet": pieces}
    player.page.evaluate("(look) => void Object.assign(document.documentElement.dataset, look)", look)


def check_light_and_dark(player):
    for scheme in ("light", "dark"):
        player.page.emulate_media(color_scheme=scheme)
        # Only the colours differ the second time.
        player.check_page(only=["color-contrast", "link-in-text-block"] if scheme == "dark" else None)


def route_of(path):
    try:
        return resolve(urlsplit(path).path).route
    except Resolver404:
        return path


def crawl(player, starts, seen):
    """Opens one page of each route that is not yet in `seen`."""
    waiting, looks = list(starts), cycle(zip(BOARDS, PIECE_SETS, strict=True))
    tried = set()
    while waiting:
        path = waiting.pop(0)
        if route_of(path) in seen | tried or path.endswith(("/pdn/", ".pdn", ".csv", ".json", "/export/")):
            continue
        tried.add(route_of(path))
        # A review with no key moment would go there by itself, in the middle of the check.
        player.page.goto(f"{path}?view=game" if path.endswith("/review/") else path)
        if route_of(player.page.url) in seen:
            continue
        seen.add(route_of(player.page.url))
        choose_look(player, *next(looks))
        check_light_and_dark(player)
        waiting += player.page.evaluate(LINKS)


def test_axe_finds_nothing_on_any_page(visitor):
    player, seen = visitor(phone=True, reduced_motion="reduce"), set()
    player.forgive("404")
    tournament = organise(player, "reader")
    player.page.goto("/import/")
    file = {"name": "club.pdn", "mimeType": "text/plain", "buffer": b"1. 11-15 23-19 1-0\n" * 2}
    player.page.get_by_label("A PDN file").set_input_files(file)
    player.press("Import")
    player.page.wait_for_url("**/import/*/")
    player.start(fen=RED_WINS_IN_ONE).move("15x22")
    player.expect_moves("15x22")
    crawl(player, [player.page.url, tournament, *UNLINKED], seen)
    crawl(visitor(reduced_motion="reduce"), ["/accounts/login/"], seen)
    deep = ["/learn/moving/", "/import/a/1/", "/games/a/review/", "/players/a/", "/accounts/signup/"]
    assert set(map(route_of, deep)) <= seen


def test_axe_finds_nothing_in_a_game_in_any_theme(visitor):
    player = visitor(reduced_motion="reduce").start(ruleset="russian")
    player.press("More")
    for look in zip(BOARDS, PIECE_SETS, strict=True):
        choose_look(player, *look)
        check_light_and_dark(player)
