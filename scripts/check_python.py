"""Exits with the reason if constraints.txt cannot be installed from wheels on this Python.

Any Python 3 must be able to run this. The README's table says the same for people.
"""

import platform
import sys
import sysconfig
from importlib.util import find_spec

OLDEST, NEWEST = (3, 11), (3, 14)
OLDEST_GLIBC = (2, 28)
OLDEST_MACOS = (12,)


def numbers(version: str) -> "tuple[int, ...]":
    return tuple(int(part) for part in version.split(".") if part.isdigit())


def python_fault() -> str:
    if platform.python_implementation() != "CPython":
        return "it is " + platform.python_implementation() + ", not CPython"
    if not OLDEST <= numbers(platform.python_version())[:2] <= NEWEST:
        return "it is Python " + platform.python_version()
    if sysconfig.get_config_var("Py_GIL_DISABLED"):
        return "it is a free-threaded build"
    if not find_spec("ensurepip"):
        return "it cannot make a virtual environment (on Debian: apt install python3-venv)"
    return ""


def system_fault() -> str:
    system, machine = platform.system(), platform.machine()
    if system == "Darwin":
        if machine != "arm64":
            return "Numba has no wheels for an Intel Mac, or for an Intel Python under Rosetta"
        return "Numba has no wheels before macOS 12" if numbers(platform.mac_ver()[0]) < OLDEST_MACOS else ""
    if system != "Linux" or machine not in ("x86_64", "aarch64"):
        return "Numba has no wheels for " + system + " on " + machine
    if platform.architecture()[0] != "64bit":
        return "Numba has no wheels for a 32-bit Python"
    library, version = platform.libc_ver()
    if library != "glibc":
        return "Numba has no wheels for Alpine, or any other Linux without glibc"
    return "Numba has no wheels before glibc 2.28" if numbers(version) < OLDEST_GLIBC else ""


if __name__ == "__main__":
    sys.exit(system_fault() or python_fault() or None)
