"""What a game needs of its ruleset, and what it does without."""

import pytest
from pytest_django.asserts import assertContains, assertNotContains

from games import forms
from games.engine import Draws, Ruleset, Side
from games.lobby import invitations
from games.models import Match, Seeker
from games.play import policy, store
from tests.support import cast

pytestmark = pytest.mark.django_db


def test_the_columns_hold_a_ten_by_ten_game():
    kings = [f"K{square}" for square in range(11, 51)]
    fen = f"W:W{','.join(kings[:20])}:B{','.join(kings[20:])}"
    assert all(Match._meta.get_field(name).max_length >= len(fen) for name in ("fen", "start_fen"))
    assert all(
        one._meta.get_field("ruleset").max_length >= len("international-10") for one in (Match, Seeker)
    )


@pytest.fixture
def for_people_only(monkeypatch):
    for module in (forms, policy):
        monkeypatch.setattr(module, "can_play", lambda ruleset: False)
    monkeypatch.setattr(policy, "_supported", policy._supported.__wrapped__)


def test_without_an_ai_a_screen_is_for_two_and_has_no_hint(client, for_people_only):
    assertContains(
        client.post("/games/new/", {"black": "ai"}), "The AI does not play American", status_code=400
    )
    match = store.load(client.post("/games/new/").url.split("/")[2])
    assert match.is_board_for_two
    assert policy.Action.HINT not in policy.supported_actions(match)


def test_without_standard_draws_a_game_has_the_rulesets_own(client, monkeypatch):
    ruleset = Ruleset.INTERNATIONAL
    monkeypatch.setitem(vars(ruleset), "draws", {Draws.TOURNAMENT: ruleset.draws[Draws.TOURNAMENT]})
    refused = client.post("/games/new/", {"ruleset": ruleset, "draws": "standard"})
    assertContains(refused, "International rules have only tournament draws.", status_code=400)
    assert (
        store.load(client.post("/games/new/", {"ruleset": ruleset}).url.split("/")[2]).draws == "tournament"
    )
    assertNotContains(client.get("/find/", {"ruleset": ruleset}), "standard draws")


def test_the_sides_are_named_by_the_ruleset(client, monkeypatch):
    monkeypatch.setitem(vars(Ruleset.INTERNATIONAL), "colours", ("white", "black"))
    refused = client.post("/games/new/", {"ruleset": "international", "red": "ai", "black": "ai"})
    assertContains(refused, "Give White or Black to a human.", status_code=400)
    code = invitations.invite(cast.HOST, cast.options(ruleset="international"), Side.BLACK).invitation.code
    assertContains(client.get(f"/join/{code}/"), "White, and move first")
