"""A game that runs on the device says what the server would say, and the server takes it as it stands."""

import json
import random
import shutil
import subprocess
from collections import Counter
from pathlib import Path

import pytest

from accounts.identity.visitors import GUEST_TOKEN
from games import commands, protocol
from games.engine import Ruleset
from games.errors import RefusedError
from games.forms import SetupForm
from games.models import Match, new_match_id
from games.play import offers, playing, setup, store
from games.templatetags.boards import describe
from tests.support import cast

pytestmark = [
    pytest.mark.django_db,
    pytest.mark.skipif(not shutil.which("node"), reason="No Node.js. Install version 18 or newer."),
]

BALLOT = Ruleset.AMERICAN.ballots[0]
FRIENDS = {"red": "human", "black": "human"}
NEARLY_DRAWN = {"fen": "B:WK29,K32:BK1,K4", "quiet": "17"}
NEARLY_WON = {"fen": "B:W23:B10,11,14,15"}
DRAWS = [{"type": "draw", "action": action} for action in ("offer", "accept", "decline")]


@pytest.fixture(scope="module")
def node():
    command = ["node", Path(__file__).with_name("local-game.js")]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:

        def ask(step, details=None):
            print(json.dumps([step, details]), file=process.stdin, flush=True)
            return json.loads(process.stdout.readline())

        yield ask


@pytest.fixture
def device(node, monkeypatch, settings):
    settings.RATE_LIMITS = False
    monkeypatch.setattr(setup, "draw_ballot", lambda ruleset: BALLOT)
    monkeypatch.setattr("games.forms.draw_ballot", lambda ruleset: BALLOT)
    rulesets = {ruleset: describe(ruleset) for ruleset in Ruleset}
    rulesets["american"]["ballots"] = [" ".join(BALLOT)]
    node("describe", {"rulesets": rulesets, "players": cast.state_for(cast.HOST, cast.ai_game())["players"]})
    return node


def facts(state):
    """The device has its own ids, and knows no openings' names, ratings or past results."""
    players = {side: (one["kind"], one["name"], one.get("level")) for side, one in state["players"].items()}
    ids = {name: bool(state[name]) for name in ("rematch", "continues")}
    return state | ids | {"players": players} | dict.fromkeys(("opening", "offline", "version"))


def start(fields):
    form = SetupForm(fields)
    assert form.is_valid(), form.errors
    return setup.start_on_screen(cast.HOST, form.options, form.ai_side, int(form.choices["level"])).id


def any_command(state, chance):
    """Mostly a move. Some are not allowed just now."""
    if state["draw_offer"] and chance.random() < 0.6:
        return chance.choice(DRAWS)
    if "abort" in state["actions"] and chance.random() < 0.15:
        return {"type": "abort"}
    if "move" in state["actions"] and chance.random() < 0.6:
        return {"type": "move", "move": chance.choice(state["legal"]), "ply": state["ply"]}
    kind = chance.choice(state["actions"] if chance.random() < 0.8 else state["supported_actions"])
    if kind == "move":
        return {"type": "move", "move": "1-1", "ply": state["ply"] + chance.choice((0, 1))}
    return chance.choice(DRAWS) if kind == "draw" else {"type": kind}


@pytest.mark.parametrize(
    ("fields", "must_see"),
    [
        ({}, {"undone", "draw_declined", "resigned", "aborted", "rematch", "undo_ending", "hint"}),
        (FRIENDS, {"undone", "draw_declined", "agreed", "resigned", "rematch"}),
        ({"opening": "ballot", "red": "ai", "level": "4", "draws": "tournament"}, {"aborted", "rematch"}),
        (NEARLY_DRAWN, {"no_capture", "play_on", "undo_ending"}),
        (NEARLY_WON | FRIENDS, {"captured", "undo_ending"}),
        ({"ruleset": "russian"}, {"undone"}),
    ],
)
def test_both_answer_the_same_commands_alike(
    device, client, django_capture_on_commit_callbacks, fields, must_see
):
    chance, seen, match_id = random.Random(1), Counter(), start(fields)
    session = client.session
    session[GUEST_TOKEN] = cast.STRANGER.guest
    session.save()
    [shown] = device("start", fields)
    for step in range(200):
        # Offline, offers cost nobody anything, and are not counted.
        Match.objects.update(offers_made="")
        match, state = store.load(match_id), cast.state_for(cast.HOST, match_id)
        assert facts(shown) | {"event": None} == facts(state)
        if state["rematch"]:
            taken = client.post("/offline/games/", device("form")[0]).json()["state"]
            links = {"rematch": True, "actions": [], "continues": bool(state["continues"])}
            assert facts(taken) | links == facts(state)
            match_id, [shown] = state["rematch"], device("open", shown["rematch"])
            continue
        if step % 25 == 24 and not state["continues"]:
            [shown] = device("takeOver", {"id": new_match_id(), "state": state})
        with django_capture_on_commit_callbacks() as changes:
            if match.awaits_ai and chance.random() < 0.8:
                answer = chance.random() < 0.3 if match.draw_offer else chance.choice(state["legal"])
                said = device("ai", answer)
                if match.draw_offer:
                    offers.ai_answer(match_id, match.version, accept=answer)
                else:
                    playing.ai_move(match_id, match.version, match.state.find_move(answer))
            else:
                command = any_command(state, chance)
                said = device("send", command)
                try:
                    commands.execute(match_id, cast.HOST, protocol.parse(json.dumps(command)))
                except RefusedError:
                    assert [message["type"] for message in said] == ["error"], command
                    continue
                seen[command["type"]] += 1
        [shown] = said
        event = next(filter(None, (change.keywords.get("event") for change in changes)), None)
        assert shown["event"] == (event and event.name)
        seen.update([shown["event"], shown["outcome"] and shown["outcome"]["reason"]])
    assert must_see <= set(seen)


def test_a_first_move_starts_the_game(device):
    [state] = device("start", {"ruleset": "russian", "level": "5", "move": "c3-d4", "rated": "on"})
    assert (state["moves"], state["rated"], state["players"]["black"]["level"]) == (["c3-d4"], False, 5)


@pytest.mark.parametrize(
    "fields",
    [
        {"fen": "nonsense"},
        {"fen": "B:W:B1"},
        {"fen": "B:W21:B1,99"},
        {"fen": "B:W1:B5"},
        {"fen": "B:W21:B5"},
        {"fen": "B:W30,31:B1,2,3,4,5,6,7,8,9,10,11,12,13"},
        {"quiet": "20"},
        {"quiet": "-1"},
        {"quiet": "x"},
        {"ruleset": "international-10", "fen": describe(Ruleset.AMERICAN)["start"]["fen"]},
    ],
)
def test_a_start_that_the_server_might_refuse_or_change_needs_the_server(device, fields):
    form = SetupForm(fields)
    assert not form.is_valid() or form.cleaned_data["start"].fen != fields["fen"]
    assert "needs a connection" in device("start", fields)[0]["refusal"]
