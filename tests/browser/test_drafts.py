"""Work on the study pages outlasts lost answers, closed tabs and other tabs."""

import pytest
from playwright.sync_api import expect

from games.engine import Ruleset
from games.study.learn import puzzles
from tests.browser.test_library import SMALL, expect_saved, import_file, listed, stored

pytestmark = pytest.mark.slow


def new_tab(player, path):
    tab = type(player)(player.page.context.new_page(), touch=player.touch)
    tab.errors = player.errors
    tab.page.goto(path)
    return tab


def analyse(player, *moves):
    player.page.goto("/analysis/")
    for move in moves:
        player.move(move)
    return player


def cut_answers(player, address):
    """The requests arrive. Their answers, with any cookies, do not."""
    context = player.page.context

    def cut(route):
        cookies = context.cookies()
        route.fetch()
        # Only the new ones, since the page may send another request at this moment.
        for name in {one["name"] for one in context.cookies()} - {one["name"] for one in cookies}:
            context.clear_cookies(name=name)
        context.add_cookies(cookies)
        route.abort()

    player.forgive("ERR_FAILED")
    player.page.route(address, cut)


def save_unheard(player):
    cut_answers(player, "**/library/save/")
    player.press("Save")
    player.press("Save it")
    expect(player.page.get_by_role("alert")).to_contain_text("cannot be reached")
    player.press("Cancel")
    player.page.unroute("**/library/save/")


def save(player, heading="Game 1"):
    player.press("Save")
    player.press("Save it")
    expect(player.page.get_by_role("heading", name=heading)).to_be_visible()
    return player.page.url.partition("?")[0]


def drafts(player):
    player.page.goto("/library/")
    return player.page.locator(".drafts li")


@pytest.mark.parametrize("closes_tab", [False, True])
def test_saving_again_after_a_lost_answer_keeps_the_newer_work(visitor, closes_tab):
    player = analyse(visitor(), "11-15")
    save_unheard(player)
    player.page.get_by_label("Comment on 11-15").fill("Mine")
    if closes_tab:
        player.page.close()
        player = new_tab(player, "/analysis/")
        player.press("Open it")
        listed(player).click()
    player.move("23-19")
    assert stored(player, save(player)) == "1. 11-15 {Mine} 23-19 *"
    expect(drafts(player)).to_have_count(0)
    expect(player.page.locator(".row-link")).to_contain_text("1 game ·")


def test_a_draft_whose_game_was_edited_since_is_saved_beside_it(visitor):
    player = visitor()
    url = import_file(player, b"1. 9-13 *")
    analyse(player, "11-15").press("Save")
    player.page.get_by_label("Collection", exact=True).select_option(label="club.pdn (1)")
    player.press("Cancel")
    save_unheard(player)
    other = new_tab(player, f"{url}2/")
    other.move("10-14")
    expect_saved(other)
    player.page.bring_to_front()
    player.move("23-19")
    player.forgive("409")
    save(player, "Game 3")
    assert [stored(player, f"{url}{n}/") for n in (2, 3)] == ["1. 11-15 (1. 10-14) *", "1. 11-15 23-19 *"]


def test_a_change_made_offline_is_saved_after_its_tab_has_closed(visitor):
    player = visitor()
    url = import_file(player, b"1. 11-15 *") + "1/"
    player.page.goto(url)
    cut_answers(player, "**/save/")
    player.move("9-13")
    expect(player.page.locator(".saving-state")).to_have_text("Not saved yet")
    player.page.unroute("**/save/")
    player.go_offline()
    player.page.get_by_label("Comment on 9-13").fill("On a train")
    player.page.close()
    player.go_offline(False)
    tab = type(player)(player.page.context.new_page(), touch=False)
    with tab.page.expect_response("**/save/"):
        listing = drafts(tab)
    assert stored(tab, url) == "1. 11-15 (1. 9-13 {On a train}) *"
    expect(listing).to_have_count(0)


def test_a_phone_shows_how_to_save_and_when_saving_fails(visitor):
    player = analyse(visitor(phone=True, size=SMALL))
    page = player.page
    place = page.locator(".board").bounding_box()
    player.move("11-15")
    expect(player.button("Save now")).to_be_in_viewport(ratio=1)
    assert page.locator(".board").bounding_box() == place
    player.press("Save now")
    player.press("Save it")
    expect(page.get_by_role("heading", name="Game 1")).to_be_visible()
    player.press("Comment")
    player.go_offline()
    page.locator("#comment").fill("On a train")
    expect(page.get_by_text("Not saved yet", exact=True)).to_be_in_viewport()
    expect(page.get_by_role("heading", name="Game 1")).not_to_be_in_viewport()


def test_two_tabs_on_one_draft_each_keep_their_own(visitor):
    player = analyse(visitor(), "11-15", "23-19")
    other = new_tab(player, "/analysis/")
    expect(listed(other)).to_have_count(0)
    other.press("Open it")
    listed(other).last.click()
    other.press("Delete from here")
    other.move("22-18")
    for tab, moves in ((player, ["11-15", "23-19"]), (other, ["11-15", "22-18"])):
        tab.page.reload()
        expect(listed(tab)).to_have_text(moves)
    expect(drafts(player)).to_have_count(2)


def test_the_library_lists_a_draft_for_its_account_alone(visitor):
    player = visitor(phone=True, size=SMALL)
    player.page.goto("/accounts/signup/")
    player.sign_up("drafter")
    analyse(player, "11-15")
    expect(drafts(player)).to_contain_text("11-15")
    player.check_page()
    player.double_tap("Discard")
    player.press("Undo")
    player.page.locator(".drafts a").click()
    expect(listed(player)).to_have_text(["11-15"])
    link = drafts(player).locator("a").get_attribute("href")

    player.page.context.clear_cookies()
    player.page.goto("/accounts/signup/")
    player.sign_up("sibling")
    expect(drafts(player)).to_have_count(0)
    player.page.goto(link)
    player.expect_status("Move any piece")
    expect(listed(player)).to_have_count(0)


def test_what_is_deleted_can_be_brought_back_on_the_spot(visitor):
    moves = ["11-15", "23-19", "8-11", "22-17"]
    player = analyse(visitor(phone=True, size=SMALL), *moves)
    player.press("Delete from here")
    player.expect_status("Deleted 1 move.")
    player.check_page()
    player.press("Undo that")
    listed(player).first.click()
    player.press("Delete from here")
    expect(player.page.get_by_role("dialog")).to_contain_text("4 moves")
    player.press("Keep as it is")
    player.double_tap("Clear all moves")
    expect(listed(player)).to_have_count(0)
    expect(player.button("Bring them back")).to_be_in_viewport()
    player.press("Bring them back")
    expect(listed(player)).to_have_text(moves)


def test_the_editor_undoes_and_keeps_its_way_on_in_view(visitor):
    player = visitor(phone=True, size=SMALL)
    player.page.goto("/editor/?fen=B:W22,23:B9,10")
    expect(player.button("Play from here")).to_be_in_viewport(ratio=1)
    player.press("Clear")
    player.press("Starting position")
    player.press("Undo")
    player.press("Undo")
    expect(player.page.get_by_label("FEN")).to_have_value("B:W22,23:B9,10")
    player.press("Play from here")
    expect(player.page.locator(".custom-start")).to_be_in_viewport(ratio=1)


def test_pieces_move_while_a_search_is_out(visitor):
    player, held = visitor(), []
    player.page.route("**/analysis/position/", lambda route: held.append(route))
    with player.page.expect_request(lambda request: request.method == "POST"):
        player.page.goto("/analysis/")
    for move in ("11-15", "23-19", "8-11"):
        player.move(move)
    assert len(held) == 1
    held[0].continue_()
    player.page.unroute("**/analysis/position/")
    expect(player.page.locator(".engine-lines span").first).to_contain_text("2")


def test_pieces_move_and_a_game_ends_with_no_connection(visitor):
    player = visitor(phone=True, size=SMALL)
    player.page.goto("/analysis/?ruleset=russian&fen=W:WKa3:BKh6")
    player.go_offline()
    player.move("a3-b4")
    player.expect_status("The site cannot be reached.")
    for move in ("h6-g5", "b4-a5", "g5-h4", "a5-b6", "h4-g3", "b6-a7", "g3-h2", "a7-g1", "h2-b8"):
        player.move(move)
    player.expect_status("A lone king held out for 5 moves.")


def test_a_drill_goes_on_in_a_new_tab_until_it_is_started_again(visitor):
    player, path = visitor(), "/drills/two-kings-against-one/"
    player.page.goto(path)
    start, goal = player.pieces(), player.page.get_by_text("Dig the king out").locator("visible=true")
    expect(goal).to_have_count(1)
    with player.page.expect_response("**/drills/**") as answered:
        player.press("Hint")
    player.move(answered.value.json()["arrows"][0])
    player.expect_status("You can win in")
    expect(goal).to_have_count(1)
    tab = new_tab(player, path)
    tab.expect_status("You can win in")
    assert tab.pieces() == player.pieces() != start
    tab.press("Start again")
    tab.page.reload()
    tab.expect_status("Dig the king out")
    assert tab.pieces() == start


def test_a_puzzle_goes_on_after_a_reload_and_begins_afresh_once_solved(visitor):
    puzzle = next(one for one in puzzles.of_ruleset(Ruleset.AMERICAN) if len(one.solution) == 3)
    player = visitor()
    player.page.goto(f"/puzzles/{puzzle.id}/")
    start = player.pieces()
    with player.page.expect_response("**/puzzles/**"):
        player.move(puzzle.solution[0])
    expect(player.page.locator(".exercise")).not_to_have_attribute("data-busy", "")
    player.page.reload()
    player.move(puzzle.solution[2])
    player.expect_status("Solved!")
    player.page.reload()
    assert player.pieces() == start
