"""A bot's label and name, where people see them."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.slow


def become_a_bot(player, name):
    player.page.goto("/accounts/signup/")
    player.sign_up(name)
    player.page.goto("/bots/")
    player.follow("Run a bot of your own")
    player.page.get_by_label("cannot be undone").check()
    player.press("Become a bot")
    expect(player.button("Make a token")).to_be_visible()


def test_the_longest_name_leaves_room_on_a_small_phone(visitor):
    bot, person = visitor(), visitor(phone=True, size=(360, 560))
    become_a_bot(bot, name := "WolframMegamindWoodpusherMaxim")
    person.page.goto(f"/?opponent={name}")
    heading, form = (person.page.locator(part).bounding_box() for part in ("h1", "form.setup"))
    assert heading["y"] + heading["height"] <= form["y"]

    person.invite(bot, colour="red")
    person.move("11-15")
    bot.move("23-19")
    person.expect_moves("11-15", "23-19")
    person.resign()
    expect(person.page.locator(".end-card h2")).to_have_text("Black wins")
    expect(person.page.locator(".player.top")).to_contain_text(f"BOT {name}")
    # A bot need not stay on the game's page to take a rematch.
    expect(person.page.locator(".player.top").get_by_text("Here")).to_be_hidden()


def test_a_cached_page_keeps_the_label(phone):
    become_a_bot(phone, "cachedbot")
    phone.install().go_offline()
    phone.page.goto("/")
    expect(phone.page.locator("body[data-cached] .account-link").first).to_have_text("BOT cachedbot")
