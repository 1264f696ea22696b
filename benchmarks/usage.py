"""What a process has used. Linux only."""

import time
from contextlib import suppress
from pathlib import Path


def memory_mb(pid: int) -> float:
    """The most that the process has held at once."""
    return _status_mb(pid, "VmHWM")


def memory_now_mb(pid: int) -> float:
    return _status_mb(pid, "VmRSS")


def _status_mb(pid: int, name: str) -> float:
    status = dict(line.split(":", 1) for line in Path(f"/proc/{pid}/status").read_text().splitlines())
    return int(status[name].split()[0]) / 1024


def family_memory_mb(pid: int) -> float:
    """What the process and its children hold now. A page that they share counts once."""
    children = " ".join(_read(path) for path in Path(f"/proc/{pid}/task").glob("*/children")).split()
    lines = "".join(_read(Path(f"/proc/{one}/smaps_rollup")) for one in (pid, *children)).splitlines()
    return sum(int(line.split()[1]) for line in lines if line.startswith("Pss:")) / 1024


def _read(path: Path) -> str:
    """Nothing, if its process or thread has just ended."""
    try:
        return path.read_text()
    except (FileNotFoundError, ProcessLookupError):
        return ""


def temporary_mb(pid: int) -> float:
    """The size of the open files that have no name."""
    total = 0
    for descriptor in Path(f"/proc/{pid}/fd").iterdir():
        with suppress(FileNotFoundError):
            file = descriptor.stat()
            total += 0 if file.st_nlink else file.st_size
    return total / 2**20


def cpu_seconds(pid: int) -> float:
    """What the process's threads have used, to the nanosecond."""
    # The clock that clock_getcpuclockid(3) gives, which Python does not wrap.
    return time.clock_gettime((~pid << 3) | 2)
