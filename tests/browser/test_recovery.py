"""A page whose files do not all arrive says so, and mends itself."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.test_tournament import at_their_boards, join, organise

TRYING = "Part of this page did not load. Trying again"


class Outage:
    """Fails a page's requests for the files that match, until `end`."""

    def __init__(self, player, pattern, only_type=None):
        self.player, self.is_on, self.only_type = player, True, only_type
        self.loads = []
        player.forgive("ERR_FAILED")
        player.page.on("request", lambda one: one.is_navigation_request() and self.loads.append(one.url))
        player.page.route(re.compile(pattern), self._answer)

    def _answer(self, route):
        if self.is_on and self.only_type in (None, route.request.resource_type):
            route.abort()
        else:
            route.continue_()

    def end(self):
        expect(self.player.page.locator("#recovery")).to_contain_text(TRYING)
        self.is_on = False
        expect(self.player.page.locator("#recovery")).to_have_count(0)


def expect_pieces(player):
    expect(player.page.locator(".square .piece").first).to_be_visible()


def test_a_game_waits_for_a_failed_import_without_reloading(visitor):
    player = visitor(phone=True, size=(375, 553)).start(black="human")
    outage = Outage(player, r"/packs/front\.")
    player.page.reload()
    with player.page.expect_event("requestfailed", lambda request: request.resource_type == "fetch"):
        expect(player.page.locator("#recovery")).to_be_in_viewport(ratio=1)
    outage.end()
    player.move("11-15")
    player.expect_moves("11-15")
    assert len(outage.loads) == 2


@pytest.mark.slow
@pytest.mark.parametrize(
    ("path", "pattern"),
    [
        ("/analysis/", r"\.js$"),
        ("/editor/", r"/board-page\.\w+\.css"),
        ("/puzzles/", r"\.css$"),
        ("/drills/race-to-the-crown/", r"/pieces/classic\."),
        ("/", "/static/"),
    ],
)
def test_any_page_with_a_board_recovers_from_any_kind_of_file(visitor, path, pattern):
    player = visitor()
    outage = Outage(player, pattern)
    player.page.goto(path)
    outage.end()
    expect_pieces(player)


@pytest.mark.slow
def test_a_round_starts_while_a_script_fails(visitor):
    organiser, ann, bob, projector = (visitor() for _ in range(4))
    path = organise(organiser, "patient_host")
    for guest, name in ((ann, "Ann"), (bob, "Bob")):
        guest.page.goto(path)
        join(guest, name)
    outages = Outage(ann, r"/packs/game\."), Outage(projector, r"/live-boards\.")
    projector.page.goto(f"{path}projector/")
    organiser.press("Start round 1")
    for outage in outages:
        outage.end()
    expect_pieces(ann)
    [(red, _)] = at_their_boards([ann, bob])
    red.move("11-15")
    expect(projector.page.locator(".small-board rect.last")).to_have_count(2)


@pytest.mark.slow
def test_a_request_that_hangs_is_given_up(visitor):
    player, held = visitor(), []
    player.page.clock.install()
    player.page.route(re.compile(r"/packs/front\."), lambda route: held.append(route), times=1)
    with player.page.expect_request(re.compile(r"/packs/front\.")):
        player.page.goto("/editor/", wait_until="commit")
    player.page.clock.run_for(5000)
    expect(player.page.locator("#recovery")).to_have_text("Still loading…")
    player.page.clock.run_for(10_000)
    expect_pieces(player)


@pytest.mark.slow
def test_reloads_that_do_not_help_come_to_an_end(visitor):
    player = visitor()
    outage = Outage(player, r"/packs/front\.", only_type="script")
    player.page.goto("/editor/")
    player.button("Reload").wait_for(timeout=90_000)
    assert len(outage.loads) == 6
    outage.is_on = False
    player.press("Reload")
    expect_pieces(player)


@pytest.mark.slow
def test_what_has_been_typed_is_not_lost_to_a_reload(visitor):
    player = visitor()
    outage = Outage(player, r"/every-page\.\w+\.css")
    player.page.goto("/contact/")
    player.page.get_by_label("Message").fill("Half a thought")
    outage.is_on = False
    expect(player.button("Reload")).to_be_visible()
    expect(player.page.get_by_label("Message")).to_have_value("Half a thought")
