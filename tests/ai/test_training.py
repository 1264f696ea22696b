import re
import weakref

import llvmlite.binding as llvm
import numba
import numpy as np
import pytest

from games.ai import book, driver, evaluate, features, shipped
from games.ai.analysis import Limit, Options
from games.ai.builds import BUILDS, OWN, build_of
from games.ai.encoding import encode_position
from games.ai.jit import INT, Template
from games.ai.training import book as book_maker
from games.ai.training import fitting, rounds
from games.ai.training.network import FloatNetwork
from games.ai.workspace import WORKSPACE
from games.engine import Game, Ruleset
from games.engine.board import Position
from tests.support.positions import random_game

# The search has it inlined, and Python can call only a function that is compiled by itself.
estimate = Template(evaluate.evaluate.py_func, numba.njit(_nrt=False, error_model="numpy"))


def rows_of(position, ruleset, side):
    """The network's inputs as one side sees the board, worked out square by square."""
    own, enemy, kings = encode_position(Position(side, position.red, position.black, position.kings), ruleset)
    inputs = features.inputs_of(build_of(ruleset))

    def owner(bit):
        return (own >> bit & 1) + 2 * (enemy >> bit & 1)

    for number, bits in enumerate(inputs.patterns):
        yield 729 * number + features.FILLINGS.index(tuple(map(owner, bits)))
    yield from (inputs.king_rows + 3 * bit + owner(bit) for bit in range(inputs.bits) if kings >> bit & 1)


@pytest.mark.parametrize("build", BUILDS, ids=lambda build: build.name)
def test_the_network_sees_every_square(build):
    seen = {bit for bits in features.inputs_of(build).patterns for bit in bits}
    assert seen == set(build.geometry.bit_at.values())


@pytest.mark.parametrize("ruleset", Ruleset)
def test_sums_that_are_updated_move_by_move_equal_the_network_computed_afresh(ruleset):
    stored, states = shipped.read_weights(shipped.weights_path(ruleset)), []
    for seed in range(3):
        states += enumerate(random_game(seed, ruleset=ruleset, draws="tournament").states)
    work = driver.prepare(states[0][1], Limit(1), Options(), shipped.network(ruleset))
    for ply, state in states:
        position, sides = state.position, (state.turn, state.turn.opponent)
        sums = [stored["rows"][list(rows_of(position, ruleset, side))].sum(0, int) for side in sides]
        outputs = stored["outputs"][(position.piece_count - 1) // 3] @ np.clip(np.hstack(sums), 0, 127) ** 2
        correction, downside, upside = 100 * outputs // 2**23
        own, enemy = ((len(one), len(one & position.kings)) for one in map(position.pieces, sides))
        material = np.subtract(own, enemy) @ (100, 150 if ruleset.kings_fly else 35)
        assert estimate(work, ply, *encode_position(position, ruleset)) == (
            material + correction,
            *np.clip([downside, upside], 0, 255),
        )
    assert any(state.position.kings for _, state in states)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("triple", "processor", "wanted"),
    [
        ("x86_64-linux-gnu", "x86-64", [r"\bpaddw\s", r"\bpsubw\s", r"\bpmaddwd\s"]),
        ("x86_64-linux-gnu", "haswell", [r"vpaddw.*ymm", r"vpsubw.*ymm", r"vpmaddwd.*ymm"]),
        (
            "aarch64-linux-gnu",
            "generic",
            [r"saddw2?\s+v\d+\.8h", r"ssubw2?\s+v\d+\.8h", r"sm(lal|ull)2?\s+v\d+\.4s"],
        ),
    ],
)
def test_the_network_compiles_to_integer_vector_instructions(triple, processor, wanted):
    kernel = estimate.of(OWN)
    kernel.compile((WORKSPACE, INT, INT, INT, INT))
    source = re.sub(r"(?m)^target (triple|datalayout).*", "", *kernel.inspect_llvm().values())
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    machine = llvm.Target.from_triple(triple).create_target_machine(cpu=processor)
    code = machine.emit_assembly(llvm.parse_assembly(source))
    assert [instruction for instruction in wanted if not re.search(instruction, code)] == []


def test_a_network_that_nothing_else_holds_outlives_its_search():
    """Two threads that read the weights at once each get a copy, and the cache keeps only one."""
    ruleset = Ruleset.AMERICAN
    network = shipped.network_from(ruleset, shipped.read_weights(shipped.weights_path(ruleset)))
    kept = weakref.ref(network)
    work = driver.prepare(Game().state, Limit(1), Options(), network)
    del network
    assert kept().ctypes.data == work["network"]


def test_a_seed_repeats_the_games_even_if_the_run_was_stopped(tmp_path, monkeypatch):
    monkeypatch.setattr(rounds, "POSITIONS_A_ROUND", 2000)
    weights, played = shipped.read_weights(shipped.weights_path(Ruleset.AMERICAN)), []
    for name, seed, stops in (("a", 1, [3]), ("b", 1, [1, 3]), ("c", 2, [3])):
        for count in stops:
            rounds.play(Ruleset.AMERICAN, weights, tmp_path / name, count, 50, seed)
        played.append(rounds.read([tmp_path / name]).tobytes())
    assert played[0] == played[1] != played[2]


def test_a_folder_with_no_rounds_is_named(tmp_path):
    with pytest.raises(FileNotFoundError, match="holds no rounds"):
        rounds.read([tmp_path])


def test_fitting_learns_the_value_and_how_far_searches_stray_from_it():
    ruleset = Ruleset.AMERICAN
    samples = rounds.play_positions(ruleset, shipped.network(ruleset), 20, 1, 100_000)
    (_, at_first), (weights, later) = (fitting.fit(ruleset, samples, count, 1) for count in (0, 1_000_000))
    assert later < 0.7 * at_first
    work = driver.prepare(Game().state, Limit(1), Options(), shipped.network_from(ruleset, weights))
    searched = samples[samples["is_searched"] > 0][:5000]
    boards = searched[["own", "enemy", "kings"]].tolist()
    value, downside, upside = np.transpose([estimate(work, 0, *one) for one in boards])
    assert 0.01 < np.mean(searched["score"] < value - downside) < 0.15
    assert 0.01 < np.mean(searched["score"] > value + upside) < 0.15


def test_fitting_can_start_from_exactly_the_weights_given():
    start = shipped.read_weights(shipped.weights_path(Ruleset.INTERNATIONAL))
    network = FloatNetwork(Ruleset.INTERNATIONAL, np.random.default_rng(0))
    network.start_from(start)
    assert all(np.array_equal(layer, start[name]) for name, layer in network.rounded().items())


def test_a_new_book_starts_at_the_start_and_answers_the_likeliest_moves():
    made = book.parse(book_maker.make(Ruleset.AMERICAN, 4, Limit(nodes=5_000)))
    start = Game().state
    first, *answers = made
    assert (first, len(answers)) == (start.fen, 3)
    assert set(answers) <= {start.after(move).fen for move in start.legal_moves}
