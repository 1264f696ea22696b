"""The languages that ship, on a small phone."""

import re

import pytest
from django.utils import translation
from playwright.sync_api import expect

from accounts.preferences import languages
from games.engine import Game
from games.lobby.countries import game_of_language
from games.study.learn import course
from tests.support.browser.fitting import below_first_screen, cut_off

pytestmark = pytest.mark.slow

SMALL = (360, 560)
SCREENS = (
    *("my-games", "puzzles", "learn", "drills", "leaderboard", "tournaments", "tournaments/new", "analysis"),
    *("editor", "import", "join", "find", "faq", "rulesets", "rules/russian", "accounts"),
)


def words(language, text):
    with translation.override(language):
        return translation.gettext(text)


def own_game(language):
    with translation.override(language):
        return game_of_language()


def expect_plies(player, count):
    expect(player.page.locator(".match")).to_have_attribute("data-ply", str(count))


def expect_own_move(player, language):
    either = (re.escape(words(language, text)) for text in ("Your move.", "Your move: you must capture."))
    expect(player.status).to_contain_text(re.compile("|".join(either)))


def check_fit(player, controls=None):
    assert cut_off(player.page) == [], player.page.url
    if controls:
        assert below_first_screen(player.page.locator(f"{controls} .button:visible")) == []


def sign_up(player, language, username):
    player.page.goto(f"/{language}/accounts/signup/")
    check_fit(player)
    player.page.locator("[name=username]").fill(username)
    for field in player.page.locator("[type=password]").all():
        field.fill("two-for-one-shot")
    player.press(words(language, "Sign up"))
    expect(player.page.locator(".account-link").first).to_have_text(username)


@pytest.mark.parametrize("language", languages.codes()[1:])
def test_a_game_a_lesson_and_a_sign_up(visitor, language):
    player, ruleset = visitor(phone=True, size=SMALL, locale=language), own_game(language)
    page = player.page
    page.goto("/")
    check_fit(player, ".start")
    page.locator(".language-offer button").first.tap()
    expect(page).to_have_url(f"/{language}/")
    expect(page.locator(".board")).to_have_attribute("data-code", ruleset)
    check_fit(player, ".start")

    player.move(Game(ruleset=ruleset).legal_moves()[0], drag=True)
    expect_plies(player, 2)
    expect_own_move(player, language)
    check_fit(player, ".actions")
    player.press(words(language, "Resign"))
    check_fit(player)
    page.locator("dialog[open] .primary").tap()
    expect(page.locator(".match")).to_have_attribute("data-status", "over")
    check_fit(player, ".actions")
    assert f"/{language}/games/" in page.url

    lesson = course.by_slug()["moving"]
    page.goto("/learn/moving/")
    for step in lesson.steps:
        with translation.override(language):
            expect(player.status).to_contain_text(str(step.task))
        check_fit(player, ".actions")
        player.move(step.solution[0])
        if step is not lesson.steps[-1]:
            page.locator("[data-action=continue].primary").tap()
    expect(page.locator(".onward")).to_be_visible()
    check_fit(player, ".actions")

    sign_up(player, language, f"reader-{language}")
    expect(page.locator("html")).to_have_attribute("lang", language)


# French has the longest sentences, and Russian the longest words.
@pytest.mark.parametrize("language", ["fr", "ru"])
def test_every_main_screen_fits(visitor, language):
    player = visitor(phone=True, size=SMALL, locale=language)
    sign_up(player, language, f"fitter-{language}")
    for screen in (*SCREENS, f"players/fitter-{language}"):
        player.page.goto(f"/{language}/{screen}/")
        check_fit(player)
    for opener in (".menu-button", ".site-menu .language-button"):
        player.page.locator(opener).tap()
        check_fit(player)
    for wide in (visitor(phone=True, size=(667, 340), locale=language), visitor(locale=language)):
        wide.page.goto(f"/{language}/")
        check_fit(wide, ".start")


def test_a_change_of_language_keeps_the_page_its_place_and_unsaved_work(visitor):
    def choose(name):
        page.locator(".site-footer .language-button").tap()
        player.press(name)

    player = visitor(phone=True, size=SMALL, locale="ru")
    page = player.page
    page.goto("/rules/#draws")
    player.tap_at(player.centre_of(page.locator(".language-offer button").first), times=2)
    expect(page.locator("html")).to_have_attribute("lang", "ru")
    page.wait_for_timeout(600)
    expect(page).to_have_url("/ru/rules/#draws")

    page.goto("/ru/analysis/")
    player.move("c3-d4")
    choose("Français")
    expect(page).to_have_url("/fr/analysis/?ruleset=russian")
    expect(page.locator("main")).to_contain_text("c3-d4")
    # Here the bare address is another game's, and offers the draft.
    page.goto("/fr/analysis/")
    player.press("Ouvrir")
    expect(page).to_have_url("/fr/analysis/?ruleset=russian")
    expect(page.locator("main")).to_contain_text("c3-d4")


def test_text_that_does_not_fit_is_noticed(visitor):
    page = visitor(phone=True, size=SMALL).page
    page.set_content('<button style="width: 2em">Abandonner</button><p style="width: 20em">Jouer</p>')
    assert cut_off(page) == ["button.: Abandonner"]


def test_offline_play_is_in_the_chosen_language_and_no_other_is_downloaded(phone):
    def cached():
        return phone.page.evaluate("""async () => {
            const cache = await caches.open((await caches.keys())[0]);
            const paths = (await cache.keys()).map(({ url }) => new URL(url).pathname);
            const words = paths.filter((path) => path.endsWith("/words.js") && !path.startsWith("/static/"));
            return [words, await (await cache.match("/offline/edition")).text()];
        }""")

    phone.install("/ru/faq/")
    assert cached() == [["/ru/words.js"], "ru black"]
    phone.page.locator(".site-footer .language-button").tap()
    phone.press("Nederlands")
    expect(phone.page).to_have_url("/nl/faq/")
    for _ in range(300):
        if cached()[1] == "nl black":
            break
        phone.page.wait_for_timeout(200)
    phone.go_offline()
    phone.reopen("/nl/")
    phone.move("32-28")
    expect_plies(phone, 2)
    expect_own_move(phone, "nl")
    game = phone.page.url
    assert "/nl/games/" in game
    for address in ("/nl/learn/moving/", "/nl/puzzles/", game):
        phone.page.goto(address)
        expect(phone.page.locator(".square.movable").first).to_be_visible()
        expect(phone.page.locator("html")).to_have_attribute("lang", "nl")
