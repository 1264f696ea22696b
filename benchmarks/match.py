"""A match, with each opening played with both colours, under tournament draws unless --draws says otherwise.

python -m benchmarks.match 5 samuel --seconds 0.05 --games 400
python -m benchmarks.match 5 turbo --ruleset international-10 --seconds 0.05
python -m benchmarks.match 5:razor_margin=40 5 --nodes 10000 --quick --sprt 0 10 --games 10000 --jobs 2
"""

import argparse

from benchmarks.strength import players
from benchmarks.strength.matches import Conditions, play_match
from games.engine import Draws, Ruleset


def main() -> None:
    parser = argparse.ArgumentParser(description="Play a match, and print the first player's score.")
    parser.add_argument("players", nargs=2, help=players.make.__doc__)
    parser.add_argument("--ruleset", type=Ruleset, choices=list(Ruleset), default=Ruleset.AMERICAN)
    parser.add_argument("--draws", type=Draws, choices=list(Draws), default=Draws.TOURNAMENT)
    parser.add_argument("--games", type=int, default=200)
    budget = parser.add_mutually_exclusive_group()
    budget.add_argument("--seconds", type=float, help="for each move, in place of the levels' budgets")
    budget.add_argument("--nodes", type=int, help="for each move, in place of the levels' budgets")
    parser.add_argument("--adjudicate", action="store_true", help="end a game once it is decided")
    parser.add_argument("--quick", action="store_true", help="adjudicate, and add random turns to ballots")
    parser.add_argument(
        "--sprt",
        type=float,
        nargs=2,
        metavar=("LOW", "HIGH"),
        help="stop once it is clear whether the first player is LOW or HIGH Elo ahead",
    )
    parser.add_argument("--jobs", type=int, default=1, help="games at once, each on one core")
    parser.add_argument("--seed", type=int, default=0)
    asked = parser.parse_args()
    for name in asked.players:
        if asked.ruleset not in players.RULESETS_OF.get(name, Ruleset):
            parser.error(f"{name} plays only {', '.join(players.RULESETS_OF[name])}.")
        if name in players.RULESETS_OF and not asked.seconds:
            parser.error(f"{name} needs --seconds, so that both sides have the same time.")
    if asked.draws not in (*asked.ruleset.draws, Draws.NONE):
        parser.error(f"{asked.ruleset} has no {asked.draws} draws.")
    if asked.games < 2 or asked.games % 2:
        parser.error("--games must be even, since each opening is played with both colours.")
    if asked.nodes and any(name.startswith("git:") for name in asked.players):
        parser.error("git: players take --seconds, not --nodes.")
    conditions = Conditions(
        asked.ruleset,
        asked.draws,
        asked.seconds,
        asked.nodes,
        varied=asked.quick,
        adjudicated=asked.quick or asked.adjudicate,
        seed=asked.seed,
    )
    tally = play_match(tuple(asked.players), conditions, asked.games, asked.jobs, asked.sprt)
    print(f"{' against '.join(asked.players)}, {asked.ruleset}: {tally}")
    if asked.sprt:
        ratio = tally.log_likelihood_ratio(*asked.sprt)
        print(f"SPRT {tally.verdict(*asked.sprt) or 'undecided'}, log-likelihood ratio {ratio:+.2f}")


if __name__ == "__main__":
    main()
