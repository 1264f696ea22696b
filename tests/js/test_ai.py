"""The browser's AI, on the real descriptions, against the server's."""

import json
import random
import shutil
import statistics
import subprocess
from collections import Counter
from dataclasses import replace
from pathlib import Path

import pytest

from games.ai import habits, levels, perfect
from games.ai.analysis import Limit, analyse_state
from games.engine import Game, Ruleset
from games.templatetags.boards import describe
from tests.support.coaching import AMERICAN_CASES, NATIONAL_CASES, TRAP
from tests.support.positions import NEARLY_DRAWN, RED_WINS_IN_ONE, among_kings, random_game

pytestmark = pytest.mark.skipif(not shutil.which("node"), reason="No Node.js. Install version 18 or newer.")

# White gives one piece by 22-18, and takes two.
SHOT = "W:W22,26,30,31:B10,14,16,20"


@pytest.fixture(scope="module")
def ask():
    command = ["node", Path(__file__).with_name("ai.js")]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as node:

        def ask(*question):
            print(json.dumps(question), file=node.stdin, flush=True)
            return json.loads(node.stdout.readline())

        yield ask


def game_of(fen=None, moves=(), ruleset="american", draws="tournament", quiet=0):
    ruleset = Ruleset(ruleset)
    fen = Game(ruleset, fen=fen).fen
    return {
        "ruleset": describe(ruleset),
        "draws": draws,
        "fen": fen,
        "quiet": quiet,
        "moves": [*map(str, moves)],
    }


@pytest.mark.parametrize("ruleset", Ruleset)
def test_it_sees_captures_and_judges_by_rule_of_thumb_as_the_server_does(ask, ruleset):
    game, chance = random_game(1, ruleset=ruleset), random.Random(1)
    before = game.states[:-1] + [
        replace(game.states[0], position=among_kings(ruleset, chance)) for _ in range(40)
    ]
    turns = [(state, move) for state in before for move in state.legal_moves[:2]]
    after = [Game(ruleset, "none", state.fen).state.after(move) for state, move in turns]
    facts = ask("facts", game_of(ruleset=ruleset), [state.fen for state in after])
    assert [-one["thumb"] for one in facts] == [habits.first_glance(*turn) for turn in turns]
    assert [one["moves"] for one in facts] == [bool(state.legal_moves) for state in after]
    assert [one["captures"] for one in facts] == [any(m.captured for m in s.legal_moves) for s in after]


@pytest.mark.parametrize("ruleset", Ruleset)
def test_the_network_agrees_with_the_servers_search_where_the_material_is_even(ask, ruleset):
    states = [
        state
        for seed in range(40)
        for state in random_game(seed, 40, ruleset=ruleset).states[6::3]
        if len(state.position.red) == len(state.position.black) and not state.position.kings
        if state.legal_moves and not state.legal_moves[0].captured
    ]
    ours = [one["network"] for one in ask("facts", game_of(ruleset=ruleset), [one.fen for one in states])]
    theirs = [analyse_state(state, Limit(depth=1)).score.expected_result for state in states]
    assert statistics.correlation(ours, theirs) > 0.5


def test_the_weak_levels_have_the_servers_faults(ask):
    ours, theirs = ask("levels"), levels.LEVELS
    pairs = [(ours["1"], theirs[1]), (ours["2"], theirs[2]), (ours["3"]["whenAhead"], theirs[3].when_ahead)]
    for our, their in pairs:
        faults = [our.get(name, 0) for name in ("noise", "oversight", "flyingOversight", "shyness", "haste")]
        assert faults == [their.noise, their.oversight, their.flying_oversight, their.shyness, their.haste]
        assert our["search"]["depth"] == their.limit.depth


@pytest.mark.parametrize("level", [1, 2])
@pytest.mark.parametrize(
    ("ruleset", "fen"),
    [
        ("american", TRAP),
        ("american", SHOT),
        ("international", "B:WK29,27,28:B1,2,3,10,14"),
        pytest.param("american", "B:WK18,K19,K27,28:BK1,K8", id="outnumbered"),
    ],
)
def test_a_weak_level_picks_each_move_as_often_as_the_servers(ask, level, ruleset, fen):
    state, times = Game(ruleset, "tournament", fen).state, 500
    ours = Counter(ask("picks", game_of(fen, ruleset=ruleset), level, times))
    theirs = Counter(str(levels.move_for(state, level, seed)) for seed in range(times))
    assert max(abs(ours[move] - theirs[move]) for move in ours | theirs) < 0.1 * times


@pytest.mark.parametrize("level", [3, 4])
def test_a_higher_level_finds_a_shot_and_does_not_walk_into_one(ask, level):
    assert set(ask("picks", game_of(SHOT), level, 5)) == {"22-18"}
    assert not {"7-10", "14-17"} & set(ask("picks", game_of(TRAP), level, 5))


def test_level_5_and_the_hint_find_a_shot(ask):
    assert ask("chooseMove", game_of(SHOT), 5) == ask("hint", game_of(SHOT)) == "22-18"


@pytest.mark.parametrize("ruleset", Ruleset)
def test_level_3_beats_random_moves_in_every_ruleset(ask, ruleset):
    game, chance = Game(ruleset, "tournament"), random.Random(0)
    while not game.outcome:
        ours = game.state.turn == "black" and ask("picks", game_of(game.fen, ruleset=ruleset), 3, 1)[0]
        game.play(ours or chance.choice(game.legal_moves()))
    assert game.outcome.winner == "black"


@pytest.mark.parametrize("level", [1, 4])
def test_two_kings_drive_one_out_of_the_double_corner(ask, level):
    game = Game("american", "tournament", "B:WK32:BK1,K4")
    while not game.outcome:
        if game.state.turn == "red":
            game.play(ask("picks", game_of(game.states[0].fen, game.moves), level, 1)[0])
        else:
            game.play(perfect.best_moves(game.state, game.legal_moves())[0][0])
    assert game.outcome.winner == "red"


def test_a_man_up_it_forces_a_trade_just_before_the_count_draws(ask):
    fen = "B:W22,29,32:B1,3,9,14"
    assert ask("picks", game_of(fen, draws="standard", quiet=18), 4, 1)[0] in ("14-17", "14-18")


def test_a_king_down_it_repeats_a_position_only_where_that_draws(ask):
    fen, moves = "B:WK29,K30,K31:BK1,K14", ["14-9", "29-25", "9-14", "25-29"]
    assert set(ask("picks", game_of(fen, moves), 4, 3)) == {"14-9"}


def warning(ask, ruleset, fen, move):
    found = ask("coach", game_of(fen, ruleset=ruleset), move)
    return found and " ".join(found["line"])


@pytest.mark.parametrize(("fen", "move", "line"), AMERICAN_CASES)
def test_the_coach_stops_what_the_servers_stops(ask, fen, move, line):
    assert warning(ask, "american", fen, move) == line


@pytest.mark.parametrize(("ruleset", "fen", "move", "line"), NATIONAL_CASES)
def test_the_coach_knows_what_each_game_can_capture(ask, ruleset, fen, move, line):
    assert warning(ask, ruleset, fen, move) == line


def test_a_warning_has_the_fields_of_the_servers(ask):
    game = game_of("W:W25,26,30,31:B7,14,16,20", ["25-22"])
    assert ask("coach", game, "7-10") == {
        "move": "7-10",
        "ply": 1,
        "line": ["22-18", "14x23", "26x19x12"],
        "lost": 1,
    }


def test_a_draw_is_accepted_only_late_and_by_a_side_that_is_not_better(ask):
    assert [ask("acceptsDraw", game_of(), side) for side in ("red", "black")] == [False, False]
    assert [ask("acceptsDraw", game_of(NEARLY_DRAWN), side) for side in ("red", "black")] == [False, True]
    assert ask("acceptsDraw", game_of(NEARLY_DRAWN, draws="standard", quiet=19), "red") is True


def test_the_deciding_move_is_the_mistake_that_was_never_made_good(ask):
    game = Game("american", "tournament", TRAP)
    game.play("7-10")
    while not game.outcome:
        game.play(analyse_state(game.state, Limit(nodes=20_000)).move)
    found = ask("decidingMove", game_of(TRAP, game.moves), "black")
    assert (found["ply"], found["move"]) == (1, "7-10")
    assert found["better"] in ("16-19", "7-11", "20-24")


def test_a_mistake_that_went_unpunished_did_not_decide_the_game(ask):
    assert ask("decidingMove", game_of(TRAP, ["7-10", "30-25", "14-17", "22x13"]), "black")["ply"] == 3


@pytest.mark.parametrize(
    ("fen", "moves", "winner"),
    [
        pytest.param(None, [], "red", id="no moves"),
        pytest.param(None, ["11-15", "23-19", "8-11"], "black", id="resigned in a level position"),
        pytest.param(TRAP, ["7-10", "22-18"], "red", id="the side that was winning lost on time"),
        pytest.param(RED_WINS_IN_ONE, ["15x22"], "red", id="lost from the start"),
    ],
)
def test_some_games_have_no_deciding_move(ask, fen, moves, winner):
    assert ask("decidingMove", game_of(fen, moves), winner) is None


def test_a_bad_question_gets_an_error(ask):
    assert "1, 2, 3, 4 or 5" in ask("chooseMove", game_of(), 6)["error"]
    assert "11-18 is not legal" in ask("coach", game_of(), "11-18")["error"]
    assert "11-18 is not legal" in ask("decidingMove", game_of(moves=["11-18"]), "red")["error"]
    assert ask("hint", game_of(RED_WINS_IN_ONE, ["15x22"])) == {"error": "The game is over."}
