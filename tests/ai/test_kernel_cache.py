import errno
import subprocess
import sys
from pathlib import Path

import pytest

from games.ai import jit, kernel_cache
from games.ai.analysis import warm_up
from tests.support.servers import ROOT, environment


def double(number):
    return 2 * number


def triple(number):
    return 3 * number


def compiled(function=double):
    return jit.kernel(jit.INT(jit.INT))(function)


def flip_a_bit_of_machine_code(stored):
    at = len(stored) // 8
    return stored[:at] + bytes([stored[at] ^ 1]) + stored[at + 1 :]


DAMAGE = {
    "empty": lambda stored: b"",
    "truncated": lambda stored: stored[: len(stored) // 2],
    "garbage": lambda stored: b"\xffjunk" * 100,
    "still unpickles": flip_a_bit_of_machine_code,
}


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(kernel_cache, "FOLDER", tmp_path / "kernels")
    monkeypatch.setattr(kernel_cache.KernelCache, "_has_failed_to_save", False)
    return tmp_path / "kernels"


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_file_is_logged_and_replaced(folder, caplog, damage):
    compiled()
    [path] = folder.iterdir()
    path.write_bytes(DAMAGE[damage](path.read_bytes()))
    assert compiled()(21) == 42
    again = compiled()
    assert (again(21), again.stats.cache_hits.total()) == (42, 1)
    [line] = caplog.messages
    assert f"{path} is damaged" in line


def test_one_kernel_cannot_pass_for_another(folder):
    compiled(double), compiled(triple)
    first, second = sorted(folder.iterdir())
    first.write_bytes(second.read_bytes())
    assert compiled(double)(21) == 42


def test_a_folder_that_cannot_be_written_is_logged_once(folder, caplog):
    folder.touch()  # Permissions would not stop root.
    assert (compiled(double)(21), compiled(triple)(21)) == (42, 63)
    [line] = caplog.messages
    assert "cannot be saved" in line


def test_a_full_disk_leaves_no_half_of_a_file(folder, caplog, monkeypatch):
    def fill_up(path, content):
        path.write_text("half")
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", fill_up)
    assert compiled()(21) == 42
    assert list(folder.iterdir()) == []
    assert "No space left" in caplog.text


def start_choosing(cache):
    # Not the start, where the book would answer and no kernel be loaded.
    script = (
        "from games import ai, engine; print(ai.choose_move(engine.Game(fen='B:W22-32:B1-11'), 4, seed=1))"
    )
    env = environment(cache, NUMBA_CACHE_DIR=str(cache))
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    return subprocess.Popen([sys.executable, "-c", script], env=env, cwd=ROOT, **pipes)


@pytest.mark.slow
@pytest.mark.parametrize("spared", [0, 1])
def test_two_programs_mend_a_folder_that_they_share(tmp_path, spared):
    """Every other kernel is damaged, so fresh kernels call stored ones, and the other way round."""
    warm_up()
    (copy := tmp_path / kernel_cache.FOLDER.name).mkdir()
    for path in kernel_cache.FOLDER.glob("games.ai.*.nbc"):
        (copy / path.name).write_bytes(path.read_bytes())
    move, log = start_choosing(tmp_path).communicate()
    assert (move != "", log) == (True, "")
    for path in sorted(copy.iterdir())[spared::2]:
        path.write_bytes(DAMAGE["truncated"](path.read_bytes()))
    moves, logs = zip(
        *[program.communicate() for program in [start_choosing(tmp_path) for _ in "ab"]], strict=True
    )
    assert moves == (move, move), logs
    assert "compiled again" in "".join(logs)
    assert start_choosing(tmp_path).communicate() == (move, "")
