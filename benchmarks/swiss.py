"""Whether long Swisses reach their last round, and what looking ahead costs.

python -m benchmarks.swiss [--seeds 200]
"""

import argparse
import time

from games.tournaments.pairing.swiss import most_rounds
from tests.support.swisses import rounds_of

FIELDS = ((5, 4), (6, 4), (6, 5), (8, 7), (10, 9), (15, 14), (20, 19), (30, 29), (50, 30))


def play(players: int, rounds: int, seed: int, **options: bool) -> tuple[bool, float]:
    """Whether it ended early, and the CPU-seconds of its slowest round."""
    slowest, began, paired = 0.0, time.process_time(), None
    for _, paired in rounds_of(players, seed, rounds, **options):  # noqa: B007
        slowest, began = max(slowest, time.process_time() - began), time.process_time()
    return paired is None, slowest


def main() -> None:
    parser = argparse.ArgumentParser(description="Play out Swisses with random results.")
    parser.add_argument(
        "--seeds", type=int, default=200, help="for each field; a tenth of that from 20 players"
    )
    seeds = parser.parse_args().seeds
    print(f"{'':21}{'Events that end early':>42}{'The slowest round, in CPU-seconds':>42}")
    columns = ("round by round", "looking ahead", "all stay", "some leave")
    print("Players Rounds Events", *(f"{name:>20}" for name in columns))
    for players, rounds in FIELDS:
        assert rounds <= most_rounds(players)
        events = range(seeds if players < 20 else seeds // 10)
        plain, ahead, leaving = (
            [play(players, rounds, seed, comings_and_goings=leave, look_ahead=looks) for seed in events]
            for leave, looks in ((False, False), (False, True), (True, True))
        )
        early = (sum(has_ended for has_ended, _ in runs) for runs in (plain, ahead))
        slowest = (max(seconds for _, seconds in runs) for runs in (ahead, leaving))
        print(
            f"{players:7}{rounds:7}{len(events):7}",
            *(f"{n:20}" for n in early),
            *(f"{s:20.2f}" for s in slowest),
        )


if __name__ == "__main__":
    main()
