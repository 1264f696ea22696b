"""Building the files, and reading them."""

import gc
import shutil
import weakref
import zipfile
from itertools import combinations, permutations

import numpy as np
import pytest
from django.core.management import CommandError, call_command
from filelock import FileLock

from games.ai import analysis, folders, perfect
from games.ai.analysis import Limit, analyse_state
from games.ai.builds import OWN
from games.ai.encoding import encode_position
from games.ai.jit import for_build
from games.ai.scores import Value
from games.ai.tablebase import blocks, build, files, retrograde
from games.ai.tablebase.index import index_of
from games.ai.tablebase.material import Material, balances
from games.engine import Draws, Game, Ruleset, Side
from site_config.management.commands import build_endgames
from tests.support.endings import BOARD, position_of, random_states

SHIPPED = folders.SHIPPED
PAYNES_DRAW = Game(draws="tournament", fen="B:WK22,K23:B13,K14,K15").state


@pytest.fixture
def shipping(monkeypatch, tmp_path, settings):
    """Makes it as if the site shipped fewer pieces, and could build one more into an empty data folder."""

    def only(pieces):
        settings.DATA_DIR = tmp_path
        monkeypatch.setenv("CROWNHEAD_DATA_DIR", str(tmp_path))
        for module in (files, build_endgames):
            monkeypatch.setattr(module, "SHIPPED_PIECES", pieces)
            monkeypatch.setattr(module, "MOST_PIECES", pieces + 1)
        monkeypatch.setattr("games.ai.tablebase.material.SHIPPED_PIECES", pieces)
        monkeypatch.setattr(files, "_LAST_BALANCE", balances(pieces + 1)[-1])
        blocks.forget()

    yield only
    blocks.forget()


def members(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def assert_as_shipped(folder, count):
    built = list((folder / "endgames").rglob("*.*"))
    assert len(built) == count
    for path in built:
        assert members(path) == members(SHIPPED / path.relative_to(folder)), path.name


@pytest.mark.parametrize("material", [Material(1, 1, 1, 0), Material(0, 2, 0, 1), Material(2, 0, 0, 1)])
def test_each_position_of_a_slice_has_an_index_of_its_own(material):
    kinds = [(side, king) for side in Side for king in (False, True)]
    pieces = [kind for kind, count in zip(kinds, material, strict=True) for _ in range(count)]
    positions = {
        position_of(squares, order)
        for squares in combinations(BOARD.squares, 3)
        for order in permutations(pieces)
    } - {None}
    indexes = {for_build(index_of, OWN)(*encode_position(one, Ruleset.AMERICAN)) for one in positions}
    assert len(indexes) == len(positions) > 0.9 * material.size(OWN.geometry)
    assert 0 <= min(indexes) <= max(indexes) < material.size(OWN.geometry)


def test_the_balances_hold_the_known_number_of_kings_only_endings():
    sizes = {side.name: side.size(OWN.geometry) for material in balances(5) for side in material.sides}
    assert (len(sizes), sizes["KvK"], sizes["KKKvKK"]) == (85, 32 * 31, 4960 * 406)


@pytest.mark.parametrize(("pieces", "count"), [(3, 12), pytest.param(4, 28, marks=pytest.mark.slow)])
def test_the_command_builds_what_the_site_ships(shipping, tmp_path, capsys, pieces, count):
    shipping(pieces - 1)
    call_command("build_endgames", pieces=pieces)
    assert_as_shipped(tmp_path, count)
    call_command("build_endgames", pieces=pieces)
    assert capsys.readouterr().out.count("are built already") == 2


@pytest.mark.slow
def test_the_builder_applies_the_limits_on_endings(tmp_path, monkeypatch):
    """Russian's limits change five of its files."""
    monkeypatch.setattr(folders, "SHIPPED", tmp_path)
    build.build(Ruleset.RUSSIAN, 4, tmp_path / "scratch")
    assert_as_shipped(tmp_path, 23)


def test_a_stopped_build_goes_on_where_it_was(shipping, tmp_path, monkeypatch):
    shipping(2)
    solved, solve = [], build.Solver.solve

    def stop_once(self, material, **options):
        solved.append(material)
        if material == balances(3)[6] and len(solved) <= 14:
            raise KeyboardInterrupt
        return solve(self, material, **options)

    monkeypatch.setattr(build.Solver, "solve", stop_once)
    with pytest.raises(CommandError, match="Run the command again"):
        call_command("build_endgames", "--pieces=3", "--ruleset=american")
    assert files.most_pieces(Ruleset.AMERICAN) == 2
    call_command("build_endgames", "--pieces=3", "--ruleset=american")
    assert solved[14:] == [material for material in balances(3)[6:] for _ in Ruleset.AMERICAN.draws]
    assert_as_shipped(tmp_path, 6)


def test_the_command_names_what_stops_it(shipping, tmp_path, monkeypatch, capsys):
    with pytest.raises(CommandError, match="from 2 to 6, not 7"):
        call_command("build_endgames", pieces=7)
    with pytest.raises(CommandError, match=r"only for american and international\. For pool, .* up to 4"):
        call_command("build_endgames", "--ruleset=pool")
    call_command("build_endgames", pieces=5)
    assert "Nothing to build" in capsys.readouterr().out
    shipping(5)
    with FileLock(tmp_path / "build-endgames.lock"), pytest.raises(CommandError, match="Another build"):
        call_command("build_endgames")
    nearly_full = shutil.disk_usage(tmp_path)._replace(free=2_000_000_000)
    monkeypatch.setattr(shutil, "disk_usage", lambda path: nearly_full)
    with pytest.raises(CommandError, match=r"needs 6\.4 GB .* 2\.0 GB free"):
        call_command("build_endgames")


def test_the_builder_checks_its_bounds():
    problem, flags = np.zeros(1, retrograde.PROBLEM)[0], np.zeros(992, np.bool_)
    nodes, too_small = np.zeros((2, 992), retrograde.NODE), np.zeros(991, np.int8)
    with pytest.raises(IndexError):
        for_build(retrograde.solve_groups, OWN)(
            problem, too_small, flags, flags, nodes, 0, np.zeros(1, np.int64), 1, 1
        )


def test_larger_endings_are_used_as_soon_as_they_are_there(shipping, tmp_path):
    shipping(4)
    assert isinstance(analyse_state(PAYNES_DRAW, Limit(nodes=5_000)).score, Value)
    shutil.copytree(SHIPPED / "endgames" / "american", tmp_path / "endgames" / "american")
    assert analyse_state(PAYNES_DRAW, Limit(nodes=5_000)).score == perfect.DRAW


@pytest.mark.parametrize("damage", [lambda data: b"", lambda data: data[:-500], lambda data: data[::-1]])
def test_a_damaged_file_is_named_with_its_cure(shipping, tmp_path, damage):
    shipping(4)
    folder = shutil.copytree(SHIPPED / "endgames" / "american", tmp_path / "endgames" / "american")
    path = folder / "KKmvKK.zip"
    path.write_bytes(damage(path.read_bytes()))
    a_capture_away = Game(draws="tournament", fen="B:WK22,K23,K10:B13,K14,K15").state
    for state in (PAYNES_DRAW, a_capture_away):
        with pytest.raises(files.TablebaseError, match=r"KKmvKK\.zip .* Delete it and run"):
            analyse_state(state, Limit(nodes=50_000))


def test_the_self_test_misses_no_shipped_file(monkeypatch, tmp_path):
    monkeypatch.setattr(folders, "SHIPPED", shutil.copytree(SHIPPED, tmp_path / "data"))
    analysis.self_test()
    (folders.SHIPPED / "endgames" / "international" / "KmvKm.zip").unlink()
    with pytest.raises(files.TablebaseError, match=r"KmvKm\.zip .* Install the site again"):
        analysis.self_test()


def test_blocks_are_read_on_demand_and_memory_is_bounded(monkeypatch):
    blocks.forget()
    analysis.try_a_search()
    assert blocks._cache.size == 0
    states = list(random_states(Ruleset.AMERICAN, Draws.TOURNAMENT, 5, 40))
    scores = [perfect.score(state) for state in states]
    unbounded = blocks._cache.size
    monkeypatch.setattr(blocks, "CACHE_BYTES", 2_000_000)
    assert [perfect.score(state) for state in states] == scores
    assert blocks._cache.size < unbounded / 3


def test_a_replaced_cache_is_freed_without_a_collection():
    """A server collects so rarely that several caches would pile up."""
    gc.disable()
    try:
        perfect.score(PAYNES_DRAW)
        replaced = weakref.ref(blocks._cache)
        blocks.forget()
        assert replaced() is None
    finally:
        gc.enable()
