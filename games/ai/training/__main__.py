import argparse
from pathlib import Path

from games.ai import shipped
from games.ai.training import tablebase, weights
from games.engine import Ruleset

parser = argparse.ArgumentParser("python -m games.ai.training", description="Remake the AI's shipped data.")
parser.add_argument("what", choices=["tables", "weights"], help="tables: the tablebase. Build it first")
parser.add_argument("ruleset", type=Ruleset, choices=list(Ruleset))
parser.add_argument("--rounds", type=int, default=64, help="of self-play and fitting")
parser.add_argument("--seed", type=int, default=1)
parser.add_argument("--output", type=Path, help="for the weights; by default they replace the shipped ones")
arguments = parser.parse_args()

if arguments.what == "tables":
    tablebase.build(arguments.ruleset)
else:
    path = arguments.output or shipped.weights_path(arguments.ruleset)
    weights.train(arguments.ruleset, arguments.rounds, arguments.seed, path)
