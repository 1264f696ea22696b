import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from games.engine import pdn
from tests.support.browser.slow_line import slow_line
from tests.support.positions import DATA

pytestmark = pytest.mark.slow

LESSON = (DATA / "pdn" / "lesson.pdn").read_text("utf-8")
SMALL = (375, 553)


def import_file(player, data):
    player.page.goto("/import/")
    player.page.get_by_label("A PDN file").set_input_files(
        {"name": "club.pdn", "mimeType": "text/plain", "buffer": data}
    )
    player.press("Import")
    expect(player.page.get_by_role("heading", name="club.pdn")).to_be_visible()
    return player.page.url


def show(player, pane):
    if player.touch:
        player.press(pane)


def listed(player):
    return player.page.locator(".move-list button")


def expect_saved(player):
    expect(player.page.locator(".saving-state")).to_have_text("Saved")


def download(player, act, name):
    with player.page.expect_download() as file:
        act(name)
    return Path(file.value.path()).read_bytes()


def stored(player, url):
    [record] = pdn.read(player.page.request.get(f"{url}pdn/").body())
    return " ".join(pdn.write(record).partition("\n\n")[2].split())


@pytest.mark.parametrize("phone", [True, False], ids=["phone", "desktop"])
def test_import_annotate_find_by_position_download_and_import_again(visitor, phone):
    player = visitor(phone=phone, size=SMALL if phone else None)
    page = player.page
    import_file(player, f"{LESSON}\n1. 9-13 22-18 *\n".replace("\n", "\r\n").encode("cp1252"))
    player.check_page()
    page.get_by_role("link", name="1. Player A – Player B").click()
    expect(page.locator(".intro")).to_contain_text("Player A won")
    expect(page.locator(".graph")).to_be_visible()
    player.expect_status("A soirée’s lesson")
    player.press("Next move")
    player.expect_status("Takes the centre")
    expect(page.locator(".variation .variation")).to_have_text("3.9-13!?22-18")

    player.move("22-17", drag=True)
    show(player, "Comment")
    page.get_by_label("Comment on 22-17").fill("Transposes <b>after</b> 8-11.")
    player.press("!? Interesting")
    player.move("8-11")
    player.move("23-19", drag=True)
    expect_saved(player)
    player.check_page()

    show(player, "Explorer")
    expect(page.locator(".explorer .summary")).to_have_text("Old Faithful · 1 game")
    expect(page.locator(".played button")).to_have_accessible_name(re.compile("4-8: 1 played. Red won 1"))
    player.check_page()
    player.follow("Search among these")
    expect(page.get_by_role("heading", name="1 game found")).to_be_visible()
    player.check_page()
    file = download(player, player.follow, "Download")
    page.locator(".row-link").click()
    expect(page.locator(".move-list [aria-current]")).to_have_text("22-17")
    before = page.locator(".move-list ol").text_content()
    assert "22-17!?Transposes <b>after</b> 8-11.2.8-1123-19" in before

    page.goto(import_file(player, file) + "1/")
    expect(page.locator(".move-list ol")).to_have_text(before)


def test_the_analysis_board_keeps_variations_through_a_reload_and_saves_them(visitor):
    player = visitor(phone=True, size=SMALL)
    page = player.page
    page.goto("/analysis/")
    for move in ("11-15", "23-19", "8-11"):
        player.move(move)
    player.press("Previous move")
    player.press("Previous move")
    player.move("22-18")
    page.reload()
    expect(listed(player)).to_have_text(["11-15", "23-19", "22-18", "8-11"])
    expect(page.locator(".move-list [aria-current]")).to_have_text("22-18")
    player.press("Promote")
    expect(listed(player)).to_have_text(["11-15", "22-18", "23-19", "8-11"])
    player.double_tap("Delete from here")
    expect(listed(player)).to_have_text(["11-15", "23-19", "8-11"])
    expect(page.locator(".engine-lines button")).to_have_count(3)
    player.press("Undo")
    assert b"1. 11-15 22-18 (1... 23-19 2. 8-11) *" in download(player, player.press, "Download PDN")
    assert download(player, player.press, "Picture").startswith(b"\x89PNG")

    player.double_tap("Save")
    page.get_by_label("Title").fill("Single Corner")
    player.check_page()
    player.double_tap("Save it")
    expect(page.get_by_role("heading", name="Game 1")).to_be_visible()
    page.get_by_label("Your side").select_option("black")
    page.get_by_label("The AI’s level").select_option("2")
    player.press("Play from here")
    expect(page.locator(".match")).to_have_attribute("data-ply", "1")
    expect(page.locator(".match")).to_contain_text(re.compile("level 2", re.I))
    page.goto("/library/")
    expect(page.locator(".row-link")).to_contain_text("1 game ·")


def test_two_tabs_and_a_broken_line_lose_nothing(visitor):
    player = visitor()
    url = import_file(player, b"1. 11-15 *") + "1/"
    other = type(player)(player.page.context.new_page(), touch=False)
    for tab in (player, other):
        tab.page.goto(url)
    player.page.bring_to_front()
    expect(player.square(9)).to_contain_class("movable")
    player.go_offline()
    player.move("9-13")
    expect(player.page.locator(".saving-state")).to_have_text("Not saved yet")
    player.go_offline(False)
    expect_saved(player)

    other.page.bring_to_front()
    other.move("10-14")
    expect(other.page.get_by_role("dialog")).to_contain_text("Changed in another tab")
    other.check_page()
    other.press("Save mine as a copy")
    other.page.get_by_label("Collection", exact=True).select_option(label="club.pdn (1)")
    other.press("Save it")
    expect(other.page.get_by_role("heading", name="Game 2")).to_be_visible()
    assert [stored(player, page) for page in (url, url[:-2] + "2/")] == [
        "1. 11-15 (1. 9-13) *",
        "1. 11-15 (1. 10-14) *",
    ]


def test_a_comment_typed_just_before_leaving_is_saved(visitor):
    player = visitor()
    url = import_file(player, b"1. 11-15 *")
    player.page.goto(f"{url}1/")
    player.page.get_by_label("Comment before").fill("Last words")
    player.follow("List of games")
    expect(player.page.get_by_role("heading", name="club.pdn")).to_be_visible()
    for _ in range(50):
        if "Last words" in stored(player, url):
            break
        player.page.wait_for_timeout(200)
    assert stored(player, url) == "{Last words} 1. 11-15 *"


def test_the_editor_keeps_what_is_pasted(visitor):
    player = visitor(phone=True, size=SMALL)
    page, fen = player.page, player.page.get_by_label("FEN")
    page.goto("/editor/")
    fen.fill("B:W22,23,K30:B9,10:H0:F1")
    player.pick("To move", "Black")
    pieces = ["10 red-man", "22 black-man", "23 black-man", "30 black-king", "9 red-man"]
    expect(page.locator(".square .piece")).to_have_count(5)
    page.reload()
    expect(fen).to_have_value("W:W22,23,K30:B9,10")
    assert player.pieces() == pieces
    fen.fill("W:W22,23,K30,40:B9,10")
    expect(page.locator(".fen-fault")).to_contain_text("no square 40")
    player.forgive("400")
    player.press("Analyse")
    expect(page.get_by_role("alert")).to_contain_text("no square 40")
    assert player.pieces() == pieces
    player.choose(1)
    page.reload()
    expect(fen).to_have_value("W:W22,23,K30:B1,9,10")


def test_work_through_a_problem_book(visitor):
    player = visitor(phone=True, size=SMALL)
    import_file(player, b'[FEN "W:W22,26,30,31:B10,14,16,20"] 22-18 14x23 26x12 *\n[FEN "B:W18:B1,15"] *')
    player.follow("Exercises (0 of 2 solved)")
    player.check_page()
    player.move("22-18", drag=True)
    player.move("26x19x12")
    player.expect_status("Solved!")
    player.follow("Next exercise")
    player.move("15x22")
    player.expect_status("You have won.")
    player.follow("The collection")
    expect(player.page.locator("main")).to_contain_text("2 of 2 solved")


def test_a_recorded_game_is_not_changed_by_looking_or_by_one_slip(visitor):
    player = visitor(phone=True, size=SMALL)
    page, url = player.page, import_file(player, b"1. 11-15 23-19 1-0  1. 9-13 *") + "1/"
    page.goto(url)
    player.press("Explorer")
    player.tap_at(player.centre_of(page.get_by_role("button", name="9-13: 1 played")), times=2)
    expect(page.locator(".trial")).to_have_text(["9-13"])
    player.press("One move back")
    player.press("One move on")
    player.double_tap("Delete from here")
    expect(page.get_by_role("dialog")).to_contain_text("This cuts the game that was played.")
    player.check_page()
    player.press("Keep as it is")
    page.locator(".trial").click()
    player.move("22-18")
    player.press("Promote")
    player.press("Keep as it is")
    expect_saved(player)
    assert stored(player, url) == "1. 11-15 (1. 9-13 22-18) 23-19 1-0"
    player.press("Promote")
    player.press("Promote it")
    expect(listed(player)).to_have_text(["9-13", "11-15", "23-19", "22-18"])


def test_back_returns_to_the_place_in_the_explorer(visitor):
    player = visitor(phone=True, size=SMALL)
    page, url = player.page, import_file(player, b"9-13 *\n" + b"11-15 (9-14) {Or so.} 23-19 1-0\n" * 12)
    games = page.locator(".explorer .games a")
    page.goto(f"{url}1/")
    player.press("Explorer")
    page.get_by_role("button", name="11-15: 12 played").click()
    expect(page.locator(".explorer .summary")).to_contain_text("12 games")
    player.press("More games")
    games.nth(11).click()
    player.expect_status("Or so.")
    player.press("Engine")
    page.go_back()
    expect(page.locator(".move-list [aria-current]")).to_have_text("11-15")
    expect(games.nth(11)).to_be_in_viewport()
    assert stored(player, f"{url}1/") == "1. 9-13 *"


def test_a_note_at_a_mistake_is_on_the_mistake_and_in_the_reviews_download(visitor):
    player = visitor()
    player.page.goto(
        import_file(player, b'[FEN "B:W22,26,30,31:B7,14,16,20"] 7-10 22-18 14x23 26x12 *') + "1/"
    )
    player.press("Next mistake")
    player.page.get_by_label("Comment on 7-10").press_sequentially("Oops.")
    assert b"7-10??\n{Oops. A blunder." in download(player, player.press, "Download with the review")


def test_on_a_slow_line_staff_correct_one_game_delete_another_and_publish_the_rest(visitor, server, sql):
    with slow_line(server.port, 0.4) as address:
        owner = visitor(phone=True, size=SMALL, url=address)
        owner.page.goto("/accounts/signup/")
        owner.sign_up("librarian")
        sql("UPDATE accounts_user SET is_staff = 1 WHERE username = 'librarian'")
        url = import_file(owner, f"{LESSON}\n1. 9-13 *\n1. 10-14 *".encode())

        owner.page.goto(f"{url}1/")
        owner.follow("Edit details")
        owner.page.get_by_label("Red’s name").fill("Player C")
        owner.double_tap("Save")
        expect(owner.page.locator(".intro")).to_contain_text("Player C won")

        owner.page.goto(f"{url}2/details/")
        owner.follow("Delete this game")
        owner.double_tap("Delete it")
        expect(owner.page.locator(".rows strong")).to_have_text(
            [re.compile(r"^1\. Player C"), re.compile("^3")]
        )

        reader = visitor()
        owner.double_tap("Make it public")
        expect(owner.button("Make it unlisted")).to_be_visible()
        owner.check_page()
        reader.page.goto("/library/")
        expect(reader.page.get_by_role("region", name="Public collections")).to_contain_text("2 games")
        owner.press("Make it unlisted")
        expect(owner.button("Make it public")).to_be_visible()
        reader.page.reload()
        expect(reader.page.get_by_text("club.pdn")).to_have_count(0)
        owner.page.close()


def test_a_closed_analysis_board_says_why_on_the_first_screen(visitor):
    player = visitor(phone=True, size=SMALL)
    player.page.goto("/accounts/signup/")
    player.sign_up("tempted")
    player.start(level=1, rated="on").move("11-15")
    expect(player.page.locator(".match")).to_have_attribute("data-ply", "2")
    player.forgive("Failed to load resource")
    player.page.goto("/analysis/")
    player.expect_status("off until your rated game ends")
    expect(player.status).to_be_in_viewport(ratio=1)
