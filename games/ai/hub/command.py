"""The command, on standard input and output."""

import argparse
import contextlib
from functools import partial

from games.ai.hub.session import Session


def main(arguments: list[str]) -> None:
    argparse.ArgumentParser(
        "crownhead hub",
        description="Play through the Hub protocol, on standard input and output. Type hub to begin.",
    ).parse_args(arguments)
    with (
        open(0, encoding="utf-8-sig", errors="replace", closefd=False) as commands,
        open(1, "w", encoding="utf-8", closefd=False) as answers,
        contextlib.suppress(KeyboardInterrupt),
    ):
        Session(partial(print, file=answers, flush=True)).serve(commands)
