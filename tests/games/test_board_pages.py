"""What a page with a board is told of the rulesets."""

import pytest

from accounts.preferences import colours
from games.engine import Ruleset
from games.templatetags.boards import describe_rulesets
from tests.support.markup import embedded

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("ruleset", ["american", "russian"])
def test_a_game_carries_only_its_own_ruleset(client, ruleset):
    page = client.post("/games/new/", {"ruleset": ruleset, "black": "human"}, follow=True)
    assert list(embedded(page, "rulesets")) == [ruleset]


def test_the_front_page_can_show_any_ruleset(client):
    assert list(embedded(client.get("/"), "rulesets")) == list(Ruleset)


def test_one_readers_colours_are_not_kept_for_the_next():
    with colours.override(lambda: True):
        assert '"White"' in describe_rulesets("american")
    assert '"White"' not in describe_rulesets("american")
