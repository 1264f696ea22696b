import pytest
from playwright.sync_api import expect


@pytest.mark.slow
def test_a_loss_on_time_is_seen_by_both_and_by_a_watcher(visitor, under_way, sql):
    red, black = under_way(red_on_phone=False, clock="30+0")
    watcher = visitor()
    watcher.page.goto(red.page.url)
    expect(watcher.status).to_contain_text("Watching")
    expect(watcher.page.get_by_role("button", name="Resign")).to_be_hidden()
    # A device that is years out must show the same time.
    black.page.clock.set_system_time("2020-01-01")
    black.page.reload()
    expect(black.page.get_by_label("Black’s clock")).to_have_text("30:00")
    # Nothing races the real clock: the flag falls only once the deadline is moved too.
    match_id = red.page.url.split("/")[-2]
    sql("UPDATE games_match SET clock_since = datetime('now', '-1780 seconds') WHERE id = ?", match_id)
    red.page.reload()
    expect(red.page.get_by_label("Red’s clock")).to_contain_class("low")
    expect(red.heard).to_contain_text("seconds left")
    run_down = "clock_since = datetime('now', '-30 minutes'), deadline = datetime('now')"
    sql(f"UPDATE games_match SET {run_down} WHERE id = ?", match_id)
    for player in (red, black, watcher):
        expect(player.status).to_contain_text("Red ran out of time")
        expect(player.page.get_by_label("Red’s clock")).to_have_text("0:00.0")
    black.check_page()


@pytest.mark.slow
def test_a_takeback_and_then_a_claim_against_a_leaver(under_way, sql):
    red, black = under_way(red_on_phone=False)
    red.move("8-11")
    red.expect_moves("11-15", "23-19", "8-11")
    red.press("Take back")
    black.press("Allow it")
    red.expect_moves("11-15", "23-19")
    expect(black.page.locator(".player.top .presence")).to_have_text("Here")
    red.page.goto("/rules/")
    expect(black.page.locator(".player.top .presence")).to_have_text("Away")
    expect(black.status).to_contain_text("you can claim the game in 14:5")

    match_id = black.page.url.split("/")[-2]
    earlier = "datetime('now', '-897 seconds')"
    sql(f"UPDATE games_match SET moved_at = {earlier} WHERE id = ?", match_id)
    sql(f"UPDATE games_seat SET left_at = {earlier} WHERE match_id = ?", match_id)
    black.page.reload()
    black.press("Claim the win")
    expect(black.status).to_contain_text("You win as Black!")
    red.page.go_back()
    expect(red.status).to_contain_text("Red left the game")


@pytest.mark.slow
def test_two_strangers_find_each_other(visitor):
    first, second = visitor(), visitor(phone=True)
    for player in (first, second):
        player.page.goto("/?mode=friend")
        player.pick("Clock", "5+3")
        player.press("Play online find an opponent")
        if player is first:
            expect(first.page.get_by_role("status")).to_contain_text("The search goes on")
            first.check_page()
    for player in (first, second):
        expect(player.page.locator(".player.top .presence")).to_have_text("Here")
        expect(player.page.locator(".player.bottom .clock")).to_have_text("5:00")
    assert first.page.url == second.page.url
    first.press("Abort")
    expect(second.status).to_contain_text("Game aborted")
