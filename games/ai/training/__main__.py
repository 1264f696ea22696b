import argparse
import lzma
import tempfile
from pathlib import Path

import numpy as np

from games.ai import book, shipped
from games.ai.analysis import Limit
from games.ai.tablebase import build
from games.ai.tablebase.material import shipped_pieces
from games.ai.training import fitting, rounds
from games.ai.training.book import make as make_book
from games.ai.training.network import FloatNetwork
from games.engine import Ruleset


def _tables(asked: argparse.Namespace) -> None:
    with tempfile.TemporaryDirectory() as folder:
        written = build.build(asked.ruleset, shipped_pieces(asked.ruleset), Path(folder) / "scratch")
    print(f"Wrote {len(written)} files.")


def _weights(asked: argparse.Namespace) -> shipped.Weights | None:
    path = asked.weights or shipped.weights_path(asked.ruleset)
    return None if asked.afresh else shipped.read_weights(path)


def _play(asked: argparse.Namespace) -> None:
    # A network that has learned nothing plays by material alone.
    weights = _weights(asked) or FloatNetwork(asked.ruleset, np.random.default_rng(asked.seed)).rounded()
    rounds.play(asked.ruleset, weights, asked.folder, asked.rounds, asked.nodes, asked.seed)


def _fit(asked: argparse.Namespace) -> None:
    samples, count = rounds.read(asked.folders), round(asked.millions * 1e6)
    learned, error = fitting.fit(asked.ruleset, samples, count, asked.seed, _weights(asked), asked.rate)
    np.savez_compressed(asked.output or shipped.weights_path(asked.ruleset), allow_pickle=False, **learned)
    print(f"Of {len(samples):,} positions, the mean squared error on those held out is {error:.5f}.")


def _book(asked: argparse.Namespace) -> None:
    text = make_book(asked.ruleset, asked.positions, Limit(asked.nodes))
    book.path_of(asked.ruleset).write_bytes(lzma.compress(text.encode()))


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        "python -m games.ai.training", description="Remake the AI's shipped data."
    )
    steps = parser.add_subparsers(required=True)
    tables = steps.add_parser("tables", help="solve the shipped endings whose files are missing")
    play = steps.add_parser("play", help="let a network play itself, going on from what is in the folder")
    fit = steps.add_parser("fit", help="fit a network to the games in such folders")
    openings = steps.add_parser("book", help="search the openings")
    for step, run in ((tables, _tables), (play, _play), (fit, _fit), (openings, _book)):
        step.add_argument("ruleset", type=Ruleset, choices=list(Ruleset))
        step.set_defaults(run=run)
    for step in (play, fit):
        step.add_argument("--seed", type=int, default=1)
        start = step.add_mutually_exclusive_group()
        start.add_argument(
            "--weights", type=Path, help="of any game on this board; by default the shipped ones"
        )
        start.add_argument("--afresh", action="store_true", help="start from no weights")
    play.add_argument("folder", type=Path)
    play.add_argument("--rounds", type=int, required=True, help="in all, with those in the folder")
    play.add_argument("--nodes", type=int, default=400, help="for each move")
    fit.add_argument("folders", type=Path, nargs="+")
    fit.add_argument("--millions", type=float, default=100, help="of samples to learn from")
    fit.add_argument("--rate", type=float, default=fitting.FIRST_RATE, help="of the first steps")
    fit.add_argument("--output", type=Path, help="for the weights; by default they replace the shipped ones")
    openings.add_argument("--positions", type=int, default=800)
    openings.add_argument("--nodes", type=int, default=2_500_000, help="for each position")
    return parser


arguments = _parser().parse_args()
arguments.run(arguments)
