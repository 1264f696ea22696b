import pytest
from playwright.sync_api import expect

from tests.browser.test_library import import_file
from tests.support.positions import DATA

pytestmark = pytest.mark.slow


def test_watch_a_big_import_being_read_and_then_delete_it(visitor, sql):
    # Holds back all but the first batch, however quick the machine.
    sql(
        "CREATE TRIGGER hold AFTER INSERT ON study_unreadbatch WHEN new.place > 0 BEGIN "
        "UPDATE study_unreadbatch SET due_at = '9999-01-01' WHERE id = new.id; END"
    )
    player = visitor(phone=True, size=(375, 553))
    page = player.page
    page.goto("/import/")
    file = {"name": "club.pdn", "mimeType": "text/plain", "buffer": b"1. 11-15 23-19 1-0\n" * 1200}
    page.get_by_label("A PDN file").set_input_files(file)
    player.press("Import")
    expect(page.get_by_role("progressbar")).to_have_accessible_name("Reading the games: 118 of 1,200")
    sql("DROP TRIGGER hold")
    player.check_page()
    box = page.locator(".import-progress").bounding_box()
    sql("UPDATE study_unreadbatch SET due_at = '2000-01-01' WHERE place < 9")
    expect(page.get_by_role("progressbar")).to_have_accessible_name("Reading the games: 1,062 of 1,200")
    assert page.locator(".import-progress").bounding_box() == box
    sql("UPDATE study_unreadbatch SET due_at = '2000-01-01'")
    expect(page.locator("main")).to_contain_text("1,200 games read")
    player.follow("Delete")
    player.check_page()
    player.press("Delete it")
    expect(page.locator("main")).to_contain_text("“club.pdn” has been deleted.")
    expect(page.locator(".row-link")).to_have_count(0)
    player.check_page()


def test_the_button_says_that_the_file_is_on_its_way(visitor):
    player = visitor(phone=True)
    player.page.goto("/import/")
    # After a 204 the browser stays on the page, as it does during a slow upload.
    player.page.route("**/import/", lambda route: route.fulfill(status=204))
    player.press("Import")
    expect(player.button("Sending…")).to_be_enabled()


def test_mend_the_names_with_one_choice_and_copy_the_link(visitor):
    player = visitor(phone=True, size=(375, 553))
    page = player.page
    url = import_file(player, (DATA / "pdn-faults" / "names-cp1250.pdn").read_bytes())
    page.get_by_text("Wrong letters or rules?").tap()
    player.check_page()
    page.get_by_label("Text encoding").select_option("cp1250")
    player.press("Read it again")
    expect(page.locator(".row-link")).to_contain_text("Dvořák, Jiří – Šťastná, Růžena")
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    player.press("Copy link")
    expect(player.button("Copied")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()") == url
