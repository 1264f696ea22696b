import re

import pytest
from django.template import Context, Template
from django.utils import timezone
from pytest_django.asserts import assertContains, assertNotContains

from games.engine import Outcome, Reason, Ruleset, Side
from games.play import store
from games.play.finish import finish
from games.study.learn import puzzles
from tests.games.test_stars import end_game
from tests.study.test_puzzles import solve
from tests.support import cast
from tests.support.markup import Page, embedded

pytestmark = pytest.mark.django_db


def start(client, level, **choices):
    return client.post("/games/new/", {"level": level, **choices})["location"].split("/")[-2]


def play(client, level, winner=Side.RED, **choices):
    finish(store.load(start(client, level, **choices)), Outcome(winner, Reason.RESIGNED))


def chosen_level(client, path="/"):
    tags = Page(client.get(path)).tags
    [level] = [int(one["value"]) for _, one in tags if one.get("name") == "level" and "checked" in one]
    return level


def card(client, name, path="/"):
    found = re.search(rf'<a class="row-link {name}-card".*?</a>', client.get(path).text, re.DOTALL)
    return found[0] if found else ""


def picture(state, bottom):
    drawing = Template("{% load boards %}{% small_board state.ruleset state.position bottom %}")
    return drawing.render(Context({"state": state, "bottom": bottom}))


def test_a_win_chooses_the_next_opponent_and_a_loss_does_not(client):
    play(client, 1, Side.BLACK)
    assert chosen_level(client) == 1
    play(client, 1)
    assert chosen_level(client) == 2
    # As the end of a game offers it.
    play(client, 2, Side.BLACK, remember="")
    assert chosen_level(client) == 2
    play(client, 2, remember="")
    assert (chosen_level(client), chosen_level(client, "/?level=1")) == (3, 1)


def test_a_players_own_choice_stands_until_they_earn_a_star(client):
    play(client, 1)
    play(client, 2)
    play(client, 1)
    assert chosen_level(client) == 1
    play(client, 1, Side.BLACK, red="ai")
    assert chosen_level(client) == 3
    play(client, 5)
    play(client, 1, remember="")
    assert chosen_level(client) == 5


def test_an_account_has_its_stars_and_next_opponent_on_a_new_device(client):
    end_game(ann := cast.account("ann"), level=3, hint=True)
    assert chosen_level(cast.sign_in(client, ann)) == 4
    for path in ("/", f"/games/{start(client, 1)}/"):
        described = embedded(client.get(path), "opponents")
        assert [one["stars"] for one in described.values()] == [[], [], ["win"], [], []]


def test_a_profile_shows_its_players_stars(client):
    ann, bob = cast.account("ann"), cast.account("bob")
    end_game(ann, level=2)
    assertNotContains(client.get("/players/bob/"), "Stars against")
    assertContains(cast.sign_in(client, bob).get("/players/bob/"), "0 stars of 15")
    assertContains(client.get("/players/ann/"), 'class="star earned"', count=2)


def test_the_game_to_continue_is_shown_with_its_position(client):
    assert not card(client, "continue")
    match = cast.play_moves(start(client, 2, red="ai"), "11-15")
    shown = card(client, "continue")
    for part in (match.get_absolute_url(), "Level 2, easy-going", picture(match.state, Side.BLACK)):
        assert part in shown


def test_todays_puzzle_is_shown_with_its_position_and_the_streak(client):
    puzzle = puzzles.of_the_day(Ruleset.RUSSIAN, timezone.localdate())
    state, before = puzzle.start().state, card(client, "puzzle", "/?ruleset=russian")
    assert picture(state, state.turn) in before
    solve(client, puzzle)
    after = card(client, "puzzle", "/?ruleset=russian")
    for words in ("Solved", "1-day streak"):
        assert words in after
        assert words not in before


def test_top_players_are_established_ones_of_the_chosen_ruleset(client):
    cast.account("newcomer", 1900, deviation=200)
    cast.account("ivan", 1500, ruleset="russian")
    assertNotContains(client.get("/"), "Top players")
    cast.account("ann", 1500)
    assert re.findall(r'href="/players/(\w+)/"', client.get("/").text) == ["ann"]
