"""The library's background jobs, run to their end."""

from games.study.library import deletion, scans


def read_all():
    while scans.work():
        pass


def remove_deleted():
    while deletion.remove_some():
        pass
