"""scripts/serve in a copy of the checkout, with nothing on PATH but made-up Pythons."""

import runpy
import shutil
import subprocess
import sys
import tomllib

import pytest

from tests.support.servers import ROOT

GOOD = {
    "python_version": "3.12.1",
    "python_implementation": "CPython",
    "system": "Linux",
    "machine": "x86_64",
    "architecture": ("64bit", ""),
    "libc_ver": ("glibc", "2.36"),
}

# It runs the real check under a false description of itself. Its "site" prints the Python's name.
FAKE = """#!{real} -S
import os, platform, sys, sysconfig
for name, value in {facts!r}.items():
    setattr(platform, name, lambda value=value: value)
sysconfig.get_config_var = {facts!r}.get
sys.base_prefix = "/" + {name!r}
if sys.argv[1] == "-c":
    exec(sys.argv[2])
elif sys.argv[1] != "-m":
    exec(open(sys.argv[1]).read())
elif sys.argv[2] == "venv":
    folder = sys.argv[-1] + "/bin/"
    os.makedirs(folder, exist_ok=True)
    site = "#!/bin/sh\\necho Serving with " + {name!r}
    for program, text in dict(python=open(__file__).read(), pip="", crownhead=site).items():
        with open(folder + program, "w") as file:
            file.write(text)
        os.chmod(folder + program, 0o755)
"""


class Checkout:
    def __init__(self, folder):
        self.folder, self.bin = folder, folder / "my bin"
        shutil.copytree(ROOT / "scripts", folder / "scripts")
        for name in ("pyproject.toml", "constraints.txt"):
            (folder / name).touch()
        self.bin.mkdir()
        for tool in ("cat", "cksum", "dirname"):
            (self.bin / tool).symlink_to(shutil.which(tool))

    def install(self, name, **facts):
        (self.bin / name).write_text(FAKE.format(real=sys.executable, name=name, facts=GOOD | facts))
        (self.bin / name).chmod(0o755)
        return str(self.bin / name)

    def serve(self, **variables):
        env = {"PATH": str(self.bin)} | variables
        done = subprocess.run([self.folder / "scripts/serve"], env=env, capture_output=True, text=True)
        assert (done.returncode == 0) == ("Serving" in done.stdout)
        return done.stdout + done.stderr


@pytest.fixture
def checkout(tmp_path):
    return Checkout(tmp_path)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("facts", "reason"),
    [
        ({"python_version": "3.10.9"}, "it is Python 3.10.9"),
        ({"python_version": "3.15.0rc1"}, "it is Python 3.15.0rc1"),
        ({"python_implementation": "PyPy"}, "it is PyPy"),
        ({"Py_GIL_DISABLED": 1}, "free-threaded"),
        ({"system": "Darwin"}, "Intel Mac"),
        ({"system": "Darwin", "machine": "arm64", "mac_ver": ("11.7",)}, "macOS 12"),
        ({"libc_ver": ("", "")}, "Alpine"),
        ({"libc_ver": ("glibc", "2.17")}, "glibc 2.28"),
        ({"machine": "armv7l"}, "Linux on armv7l"),
        ({"architecture": ("32bit", "")}, "32-bit"),
    ],
)
def test_an_unsuitable_python_is_explained_and_passed_over(checkout, facts, reason):
    unsuitable = checkout.install("python3", **facts)
    assert reason in checkout.serve()
    assert not (checkout.folder / ".venv").exists()
    checkout.install("python3.14", python_version="3.14.0")
    assert reason in checkout.serve(PYTHON=unsuitable)
    assert "Serving with python3.14" in checkout.serve()


@pytest.mark.slow
def test_a_venv_is_kept_until_another_python_is_named(checkout):
    checkout.install("python3", system="Darwin", machine="arm64", mac_ver=("15.1",))
    named = checkout.install("mine")
    assert "Making .venv with python3" in checkout.serve()
    assert checkout.serve() == "Serving with python3\n"
    assert "Serving with mine" in checkout.serve(PYTHON=named)
    assert checkout.serve(PYTHON=named) == checkout.serve() == "Serving with mine\n"
    assert "does not run" in checkout.serve(PYTHON="missing")


def test_a_venv_of_an_unsuitable_python_is_made_again(checkout):
    too_new = checkout.install("python3", python_version="3.15.0")
    subprocess.run([too_new, "-m", "venv", checkout.folder / ".venv"], check=True)
    checkout.install("python3.11", python_version="3.11.2")
    assert "Serving with python3.11" in checkout.serve()


def test_pip_and_the_script_accept_the_same_versions():
    check = runpy.run_path(str(ROOT / "scripts" / "check_python.py"))
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    assert project["requires-python"] == f">=3.{check['OLDEST'][1]},<3.{check['NEWEST'][1] + 1}"
