"""Seeded, arbitrary input for the socket and for every form: never a 500, never a changed game."""

import json
from copy import deepcopy
from functools import cache

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import transaction
from django.test import Client
from hypothesis import given, settings
from hypothesis import strategies as st

from accounts.models import User
from games.engine import Ruleset
from games.models import Match
from games.study.analysis.review import reports
from games.study.learn import puzzles
from site_config.screening import LONGEST
from tests.support import cast

NEAR_MISSES = [
    *(
        "",
        " ",
        "\x00",
        "-1",
        "9" * LONGEST,
        "9" * 5000,
        "1e999",
        "nan",
        "²",
        "\u0665",
        "%",
        "on",
        "ai",
        "friend",
        "international",
        "none",
    ),
    *(
        "11-15",
        "9x18",
        "11-15 23-19",
        "5+3",
        "3d",
        "ballot",
        "B:W21:B1",
        "W:W:B",
        "B:W1-32:B1-32",
        "hint",
        "play",
        "a@b.example",
    ),
    *(
        "<script>",
        "'; --",
        "../..",
        "//elsewhere.example",
        "a\r\nb: c",
        '[Event "x"] 1. 11-15',
        "{" * 99,
        "\U0001f600" * 40,
    ),
]
TEXT = st.sampled_from(NEAR_MISSES) | st.text(max_size=30)
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | TEXT | st.just("\ud800"),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=5), inner, max_size=3),
    max_leaves=6,
)
KINDS = [
    "move",
    "draw",
    "takeback",
    "claim",
    "rematch",
    "undo",
    "hint",
    "sync",
    "abort",
    "resign",
    "conditional",
    "state",
]
WORDS = st.sampled_from(["offer", "accept", "decline", "win", "draw", "add"])
COMMANDS = st.fixed_dictionaries(
    {"type": st.sampled_from(KINDS) | JSON},
    optional={
        "move": TEXT | JSON,
        "line": TEXT | JSON,
        "ply": st.just(2) | JSON,
        "action": WORDS | JSON,
        "result": WORDS | JSON,
        "think": JSON,
        "phrase": WORDS | JSON,
    },
)
MESSAGES = (
    COMMANDS.map(json.dumps) | COMMANDS.map(json.dumps) | JSON.map(json.dumps) | TEXT | st.binary(max_size=20)
)

FORMS = {
    "/": "mode ruleset clock fen level opening opponent",
    "/games/new/": (
        "mode ruleset red black level color draws rated fen clock ai_clock other_clock opening opponent"
    ),
    "/find/": "ruleset clock other_clock rated fen mode background",
    "/find/take/": "seek",
    "/find/accept/": "seek",
    "/find/stop/": "kind to_list",
    "/my-games/holiday/": "days end",
    "/players/": "name",
    "/players/ada/follow/": "undo to_list",
    "/push/": "endpoint p256dh auth",
    "/join/": "code",
    "/contact/": "name email message",
    "/leaderboard/": "ruleset period page",
    "/players/ada/": "page",
    "/players/ada/block/": "allow next",
    "/games/{game}/answer/": "answer",
    "/colours/": "colours next",
    "/accounts/mail/": "news",
    "/accounts/challenges/": "challenges_from",
    "/unsubscribe/1.x/": "List-Unsubscribe",
    "/import/": "text file ruleset encoding collection name",
    "{collection}": "player opponent result year opening kind fen page",
    "{collection}1/": "player fen explore",
    "{collection}1/review/pdn/": "pdn",
    "{collection}rename/": "name",
    "{collection}1/save/": "pdn version replaces",
    "{collection}1/details/": "Black White Result Event Date replaces draft",
    "{collection}1/exercise/": "action move moves",
    "/library/save/": "pdn version collection name title",
    "/library/pdn/": "pdn",
    "/analysis/explorer/": "source fen ruleset moves skip",
    "/editor/fen/": "fen",
    "/editor/": "fen ruleset go draws moves shown",
    "/analysis/": "fen ruleset draws moves explore",
    "/analysis/pasted/": "fen ruleset draws moves pasted",
    "/analysis/position/": "fen ruleset draws moves",
    "/games/{game}/review/": "turns view tz",
    "/games/{game}/review/1/": "action move moves",
    "/learn/moving/?step=3": "action move moves hinted tz",
    "/practice/1/": "action move",
    "/puzzles/next/": "ruleset theme grade after",
    "/puzzles/{puzzle}/": "action move moves hinted tz",
    "/drills/two-kings-against-one/": "action move moves ruleset",
    "/accounts/signup/": "username email password1 password2 next",
    "/accounts/login/": "login password next",
    "/accounts/password/reset/": "email",
    "/accounts/password/change/": "oldpassword password1 password2",
    "/accounts/email/": "email action_add action_send action_remove action_primary",
    "/accounts/delete/": "password",
    "/report/": "url",
    "/report/?url=/games/{game}/": "reason text block",
    "/blocked/": "unblock next",
    "/admin/login/": "username password next",
}


def drawn_from(strategy, count):
    """Hypothesis cannot drive an async test, so this takes its examples out."""
    found = []
    settings(max_examples=count)(given(strategy)(lambda example: found.append(example)))()
    return found


def is_a_real_command(text):
    try:
        message = json.loads(text)
        return message["type"] == "resign" or (
            message["type"] in ("draw", "takeback") and message["action"] == "offer"
        )
    except (ValueError, TypeError, KeyError):
        return False


async def test_no_message_breaks_a_socket_or_changes_the_game(under_way, person, settings):
    settings.RATE_LIMITS = False
    red, _ = await under_way(clock="5+3")
    watcher, before = await person().open(red.match_id), await Match.objects.values().aget()
    for message in drawn_from(MESSAGES, 500):
        for socket in [watcher] if is_a_real_command(message) else [watcher, red]:
            await socket.send_input(
                {"type": "websocket.receive", "bytes" if isinstance(message, bytes) else "text": message}
            )
            assert (await socket.next())["type"] in ("error", "state")
    assert await Match.objects.values().aget() == before


@pytest.mark.slow
@pytest.mark.django_db
@pytest.mark.parametrize("path", FORMS)
def test_no_form_value_breaks_a_page_or_changes_a_game(path, settings, monkeypatch):
    settings.RATE_LIMITS = False
    # Each request is rolled back, so each would search the same game again.
    monkeypatch.setattr(reports, "examine_for_review", cache(reports.examine_for_review))
    match_id = cast.play_moves(cast.friend_game(cast.account("ada")), "11-15").id
    owner = Client()
    owner.force_login(User.objects.get(username="ada"))
    url = path.format(
        collection=owner.post("/import/", {"text": '[FEN "B:W23:B11"] 11-15'}).url,
        game=cast.play_then_resign(cast.friend_game(), cast.HOST, turns=2).id,
        puzzle=puzzles.of_ruleset(Ruleset.AMERICAN)[0].id,
    )
    before, names = Match.objects.values().get(id=match_id), FORMS[path].split()
    alone = [{name: value} for name in names for value in ("\x00", "9" * LONGEST, "9" * 5000, "²")]
    together = [dict.fromkeys(names, value) for value in NEAR_MISSES]
    arbitrary = drawn_from(st.fixed_dictionaries({}, optional=dict.fromkeys(names, TEXT)), 25)
    clients = [(client, deepcopy(client.cookies)) for client in (Client(), owner)]
    for number, fields in enumerate(alone + [one for one in together if one not in alone] + arbitrary):
        with transaction.atomic():
            client, cookies = clients[number % 2]
            client.cookies = deepcopy(cookies)
            assert client.get(url, fields).status_code < 500, fields
            if "file" in fields:
                fields["file"] = SimpleUploadedFile("games.pdn", fields["file"].encode())
            assert client.post(url, fields).status_code < 500, fields
            assert Match.objects.values().get(id=match_id) == before
            transaction.set_rollback(True)
