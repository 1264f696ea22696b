"""How many visitors of a small site who want a game get one: python -m benchmarks.meeting

Simulated visitors use the real services, on a simulated clock. How they behave is assumed, not observed.
"""

import argparse
import os
import random
import statistics
import tempfile
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from unittest.mock import patch

import django
from django.core.management import call_command
from django.db import transaction

# In seconds.
BETWEEN_ARRIVALS = 120
STAY = 600
STEP = 5
# The share who play the usual ruleset. The rest are spread over the others.
USUAL_RULES = 0.8
CLOCKS = ("", "3+2", "5+3", "10+5")
# The share who answer when they are asked.
ANSWER = 0.9


@dataclass(frozen=True)
class Habit:
    """Everyone first takes a listed game in their own ruleset, which the old page listed too."""

    name: str
    patience: int
    in_background: bool


HABITS = (
    Habit("Before: one clock, watches the page for a minute", 60, in_background=False),
    Habit("Before: one clock, watches it for the whole stay", STAY, in_background=False),
    Habit("After: Play online, and does something else", STAY, in_background=True),
)


@dataclass(frozen=True)
class Arrival:
    at: int
    name: str
    ruleset: str
    clock: str
    rating: int
    answers: bool


def arrivals(count: int, share: float, seed: int) -> list[Arrival]:
    """Of `count` visitors who come at random, those who want to play a person."""
    from games.engine import DEFAULT_RULESET, Ruleset

    rng, at, keen = random.Random(seed), 0.0, []
    others = [one for one in Ruleset if one is not DEFAULT_RULESET]
    for number in range(count):
        at += rng.expovariate(1 / BETWEEN_ARRIVALS)
        ruleset = DEFAULT_RULESET if rng.random() < USUAL_RULES else rng.choice(others)
        rating, answers = round(rng.gauss(1500, 200)), rng.random() < ANSWER
        arrival = Arrival(STEP * round(at / STEP), str(number), ruleset, rng.choice(CLOCKS), rating, answers)
        if rng.random() < share:
            keen.append(arrival)
    return keen


def waits(keen: list[Arrival], habit: Habit) -> list[int]:
    """The seconds until their game, of those who got one."""
    from accounts.identity.visitors import Visitor
    from games.engine import Ruleset
    from games.lobby import proposals, seeks, waiting
    from games.models import Kind, Seek
    from games.views.find import USUAL_CLOCKS

    def arrive(one: Arrival) -> None:
        visitor = Visitor(guest=one.name)
        if listed := [row for row in waiting.Listing.read().shown_to(visitor) if row.ruleset == one.ruleset]:
            seeks.take(visitor, listed[0].id)
        elif habit.in_background:
            seeks.begin(visitor, seeks.Terms(Ruleset(one.ruleset), tuple(USUAL_CLOCKS)), in_background=True)
        else:
            seeks.begin(visitor, seeks.Terms(Ruleset(one.ruleset), (one.clock,)), "page")
        Seek.objects.owned_by(visitor).update(rating=one.rating)

    def carry_on(one: Arrival) -> bool:
        """Whether they have their game."""
        seek = Seek.objects.get(guest=one.name)
        if not (habit.in_background or seek.match_id):
            seek = seeks.poll(seek.owner, Kind.LIVE, seek.socket)
        elif seek.rival_id and one.answers:
            seek = seeks.accept(seek.owner)
        return bool(seek.match_id)

    start, second = datetime(2030, 1, 1, tzinfo=UTC), 0
    coming, found = list(keen), []
    here: list[Arrival] = []
    with patch("django.utils.timezone.now", lambda: start + timedelta(seconds=second)):
        while coming or here:
            second = second + STEP if here else coming[0].at
            seeks.keep_alive({Visitor(guest=one.name).key for one in here})
            proposals.settle()
            for one in list(here):
                if has_game := carry_on(one):
                    found.append(second - one.at)
                if has_game or second - one.at >= habit.patience:
                    seeks.stop(Visitor(guest=one.name))
                    here.remove(one)
            while coming and coming[0].at <= second:
                here.append(coming.pop(0))
                arrive(here[-1])
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description="Simulate how many visitors find a game.")
    parser.add_argument("--visitors", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=0)
    asked = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        os.environ |= {"CROWNHEAD_DATA_DIR": folder, "CROWNHEAD_RATE_LIMITS": "off"}
        os.environ["DJANGO_SETTINGS_MODULE"] = "site_config.settings"
        for name in ("DATABASE_URL", "REDIS_URL"):
            os.environ.pop(name, None)
        django.setup()
        call_command("migrate", verbosity=0)
        for share in (0.2, 0.5, 1):
            keen = arrivals(asked.visitors, share, asked.seed)
            print(f"{share:.0%} of {asked.visitors} visitors want a game, which is {len(keen)}:")
            for habit in HABITS:
                # One transaction spares the disk, and leaves nothing for the next run.
                with transaction.atomic():
                    found = waits(keen, habit)
                    transaction.set_rollback(True)
                lucky, wait = len(found) / len(keen), statistics.fmean(found)
                print(
                    f"  {habit.name}: {lucky:.0%} get one, after {wait:.0f} s on average",
                    flush=True,
                )


if __name__ == "__main__":
    main()
