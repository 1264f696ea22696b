"""What the scripts and the sockets say, in the pseudo-language."""

import pytest
from playwright.sync_api import expect

from tests.support import crawler, pseudo_language
from tests.support.servers import Server

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def translated_site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("translated")
    pseudo_language.write_to(folder / "locale")
    with Server(folder, DJANGO_SETTINGS_MODULE="tests.support.translated_site") as running:
        yield running.url


@pytest.fixture
def reader(visitor, translated_site):
    return visitor(url=translated_site, locale=pseudo_language.CODE)


def untranslated(player):
    page = crawler.Document(player.page.content())
    return {word for text in page.texts for word in pseudo_language.untranslated(text, ["http", "English"])}


def press_every_button(player):
    """Those that stay on the page, and any that they bring up. Gives the words that were not translated."""
    page, pressed, found = player.page, set(), untranslated(player)
    buttons = page.locator("main button[type=button]:visible:enabled:not(.square)")
    while new := [
        label for label in buttons.evaluate_all("all => all.map(b => b.outerHTML)") if label not in pressed
    ]:
        pressed.add(new[0])
        buttons.evaluate_all("(all, html) => all.find(b => b.outerHTML === html)?.click()", new[0])
        page.wait_for_timeout(50)
        found |= untranslated(player)
        if len(pressed) == 30:
            break
    return found


@pytest.mark.parametrize(
    ("path", "move"),
    [
        ("/analysis/", "11-15"),
        ("/learn/moving/", "10-14"),
        ("/drills/two-kings-against-one/", "18-23"),
        ("/puzzles/", None),
        ("/editor/", None),
        ("/find/", None),
    ],
)
def test_a_page_with_scripts(reader, path, move):
    reader.page.goto(f"/{pseudo_language.CODE}{path}")
    if move:
        reader.move(move)
        expect(reader.heard).to_contain_text("⟦")
    assert press_every_button(reader) == set()


def test_two_players_each_read_their_own_language(reader, visitor, translated_site):
    english = visitor(url=translated_site).start(mode="friend", clock="5+3")
    reader.page.goto(english.page.get_by_label("Invitation link", exact=True).input_value())
    reader.press("⟦Switch to English⟧")
    reader.press("⟦Join game⟧")
    english.move("11-15")
    reader.move("22-18")
    english.press("Offer draw")
    expect(reader.status).to_contain_text("draw")
    found = untranslated(reader)
    english.resign()
    expect(reader.status).to_contain_text("resigned")
    assert found | untranslated(reader) == set()
    assert "⟦" not in english.page.content()
