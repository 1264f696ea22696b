"""The Hub protocol: a session in this process, and the real command under pydraughts' client."""

import queue
import re
import subprocess
import sys
import threading

import draughts
import draughts.engine
import pytest

from games.ai.book import moves_for
from games.ai.hub import syntax
from games.ai.hub.session import Session
from games.ai.hub.timing import Budget, read_budget
from games.engine import Game, Ruleset, State
from tests.support.positions import random_game
from tests.support.servers import MANAGE, ROOT

START = "W" + "b" * 20 + "e" * 10 + "w" * 20


class Gui:
    def __init__(self):
        self._commands, self._answers = queue.SimpleQueue(), queue.SimpleQueue()
        self.thread = threading.Thread(
            target=Session(self._answers.put).serve, args=[iter(self._commands.get, None)]
        )
        self.thread.start()

    def send(self, *lines):
        for line in lines:
            self._commands.put(line)

    def until(self, command):
        """The answers up to the first with this command."""
        answers = [syntax.read_line(self._answers.get(timeout=200))]
        while answers[-1][0] != command:
            answers.append(syntax.read_line(self._answers.get(timeout=200)))
        return answers

    def think(self, *lines):
        self.send(*lines, "go think")
        return self.until("done")


@pytest.fixture
def gui():
    made = Gui()
    made.send("set-param name=book value=false")
    yield made
    made.send(None)
    made.thread.join()


def position_of(state):
    letters = {side: state.ruleset.fen_letters[side] for side in ("red", "black")}
    squares = dict.fromkeys(state.ruleset.board.squares, "e")
    for side, letter in letters.items():
        for square in getattr(state.position, side):
            squares[square] = letter if square in state.position.kings else letter.lower()
    return letters[state.turn] + "".join(squares.values())


@pytest.mark.parametrize("ruleset", Ruleset)
def test_positions_and_moves_are_read_as_they_are_written(ruleset):
    for state in random_game(2, ruleset=ruleset).states:
        assert syntax.read_position(position_of(state), ruleset) == state.position
        for move in state.legal_moves:
            read = syntax.read_move(syntax.write_move(move), state)
            assert state.position.after(read) == state.position.after(move)


def test_a_capture_names_its_ends_and_then_its_pieces_in_any_order():
    state = Game("international-10", fen="W:W32:B18,28").state
    assert syntax.write_move(state.legal_moves[0]) == "32x12x18x28"
    assert {syntax.read_move(text, state) for text in ("32x12x28x18", "32x12", "32x23x12")} == {
        *state.legal_moves
    }


def test_values_may_be_quoted_or_left_out():
    line = '  go\tthink  moves="1-6  2-7" empty="" time=1.5\r\n'
    assert syntax.read_line(line) == ("go", {"think": "", "moves": "1-6  2-7", "empty": "", "time": "1.5"})
    assert syntax.write_line("error", message='a "b"', none="") == '''error message="a 'b'" none=""'''


def test_it_reports_each_depth_and_names_a_reply_to_ponder_on(gui):
    *infos, (_, done) = gui.think(f'pos pos={START} moves="32-28 18-23"', "level depth=7")
    assert [int(info["depth"]) for _, info in infos] == [1, 2, 3, 4, 5, 6, 7]
    assert infos[-1][1]["pv"].split()[:2] == [done["move"], done["ponder"]]
    assert abs(float(infos[-1][1]["score"])) < 1


def test_a_win_is_scored_by_its_length(gui):
    *infos, (_, done) = gui.think("pos pos=W" + "e" * 22 + "b" + "e" * 4 + "w" + "e" * 22)
    assert (infos[-1][1]["score"], done) == ("99.99", {"move": "28x19x23"})


def test_what_it_does_not_know_is_ignored(gui):
    gui.send(
        "",
        "dance fast=1",
        "set-param name=colour value=blue",
        "level mood=calm",
        "stop",
        "ponder-hit",
        "ping",
    )
    assert gui.until("pong") == [("pong", {})]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("pos", "has 51 characters"),
        (f"pos pos={START[:-1]}", "This has 50"),
        (f"pos pos=X{START[1:]}", "begins with W or B"),
        (f"pos pos={START[:-1]}k", "Square 50 holds"),
        (f'pos pos={START} moves="32-28 28-23"', "“28-23” is not legal .* 16-21"),
        (f"pos pos={START} moves=nonsense", "is not legal"),
        ("pos pos=W" + "b" * 5 + "e" * 45, "has no move"),
        ("set-param name=variant value=frisian", "no variant “frisian”"),
    ],
)
def test_a_bad_position_is_reported_and_no_other_is_searched_in_its_place(gui, line, words):
    (_, error), (refusal, _), done = gui.think(f"pos pos={START}", "level depth=2", line)
    assert re.search(words, error["message"])
    assert (refusal, done) == ("error", ("done", {}))
    assert "move" in gui.think("set-param name=variant value=normal", f"pos pos={START}")[-1][1]


@pytest.mark.parametrize(
    "line", ["level time=soon", "level depth=0", "level move-time=nan", "set-param name=threads value=0"]
)
def test_a_bad_number_is_reported_and_changes_nothing(gui, line):
    answers = gui.think("level depth=2", line)
    assert [command for command, _ in answers] == ["error", "info", "info", "done"]


def test_it_goes_on_where_the_gui_does_not_call_a_draw(gui):
    kings = "WB" + "e" * 48 + "W"
    shuffle = " ".join(["50-45 1-6 45-50 6-1"] * 4)
    assert "move" in gui.think(f'pos pos={kings} moves="{shuffle}"')[-1][1]


def test_pondering_uses_no_time_until_the_hit_and_answers_a_ping(gui):
    gui.send("level move-time=0", "go ponder")
    while int((answer := gui.until("info"))[0][1]["depth"]) < 12:
        assert len(answer) == 1
    gui.send("ping")
    assert "done" not in dict(gui.until("pong"))
    gui.send("ponder-hit")
    assert "move" in gui.until("done")[-1][1]


def test_stop_ends_an_infinite_search_with_a_move(gui):
    gui.send("set-param name=threads value=2", "level infinite", "go analyze")
    gui.until("info")
    gui.send("stop")
    assert "move" in gui.until("done")[-1][1]


def test_new_game_clears_the_table(gui):
    nodes = [gui.think("level depth=9", line)[-2][1]["nodes"] for line in ("", "", "new-game")]
    assert nodes[0] == nodes[2] != nodes[1]


def test_the_book_is_for_play_alone(gui):
    book = {syntax.write_move(move) for move in moves_for(State.start(Ruleset.INTERNATIONAL_10))}
    assert gui.think("set-param name=book value=true", "level infinite")[-1][1]["move"] in book


@pytest.mark.parametrize(
    "level", ["time=60", "time=1 inc=0.5", "time=-0.5 inc=1", "moves=1 time=2", "moves=40 time=9"]
)
def test_a_clock_never_runs_out_even_if_every_move_takes_its_longest(level):
    asked = {name: float(value) for name, value in syntax.read_line(f"level {level}")[1].items()}
    for _ in range(int(asked.get("moves", 40))):
        budget = read_budget({name: str(value) for name, value in asked.items()})
        asked["time"] += asked.get("inc", 0) - budget.seconds - 0.01
        assert asked["time"] > 0
        if "moves" in asked:
            asked["moves"] -= 1


def test_the_time_is_shared_among_the_moves_to_come():
    assert read_budget({"time": "250"}).last_start == pytest.approx(7, abs=0.1)
    assert read_budget({"time": "250", "moves": "5"}).last_start == pytest.approx(35, abs=0.1)
    assert read_budget({"move-time": "2", "depth": "9"}) == Budget(depth=9, seconds=2)


@pytest.mark.slow
def test_the_command_starts_no_django_and_ends_with_its_input():
    script = "import sys; from site_config.cli import main; main(); assert 'django' not in sys.modules"
    typed = b"\xef\xbb\xbfhub\r\n\xff\xfe\x00\ninit\nlevel infinite\ngo analyze\n"
    done = subprocess.run(
        [sys.executable, "-c", script, "hub"], input=typed, cwd=ROOT, capture_output=True, timeout=300
    )
    commands = [line.split()[0] for line in done.stdout.decode().splitlines() if not line.startswith("info")]
    assert (done.returncode, done.stderr) == (0, b"")
    assert commands == ["id", *["param"] * 4, "wait", "ready", "done"]


@pytest.mark.slow
@pytest.mark.parametrize(("theirs", "ours"), [("standard", "normal"), ("italian", "italian")])
def test_pydraughts_plays_through_it_and_agrees_on_the_position(tmp_path, theirs, ours):
    # pydraughts follows a link to the program, which would leave this environment.
    (program := tmp_path / "crownhead").write_text('#!/bin/sh\nexec "{}" "{}" "$@"\n'.format(*MANAGE))
    program.chmod(0o755)
    engine, board = draughts.engine.HubEngine([str(program), "hub"]), draughts.Board(theirs)
    try:
        assert (engine.id["name"], ours in engine.variants) == ("Crownhead", True)
        engine.configure({"variant": ours})
        engine.init()
        engine.ping()
        game = Game(ours.replace("normal", "international-10"), "none")
        limits = draughts.engine.Limit(time=1, inc=0.01), draughts.engine.Limit(depth=1)
        while len(game.moves) < 50 and not game.outcome:
            move = engine.play(board, limits[len(game.moves) % 2], ponder=False).move
            board.push(move)
            reached = Game(game.state.ruleset, "none", board.fen).state.position
            (played, *_) = (one for one in game.legal_moves() if game.state.position.after(one) == reached)
            game.play(played)
        assert any(move.captured for move in game.moves)
        engine.quit()
        assert engine.p.wait(60) == 0
    finally:
        engine.p.kill()
        engine.p.communicate()
