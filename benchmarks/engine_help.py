"""How often the desk flags players who copy level 5, and players who do not.

    python -m benchmarks.engine_help
    python -m benchmarks.engine_help --player 4 --ruleset pool --games 100
    python -m benchmarks.engine_help --pdn FILE --player Tinsley --games 60

Each kind of player has a pool of games against levels 2, 3 and 4, graded by the site's own code. Careers are
drawn from the pool, and the site looks again after each game. Only moves count: timing never flags anyone.
"""

import argparse
import random
from collections.abc import Sequence
from functools import cache
from itertools import takewhile
from pathlib import Path

from tqdm import tqdm

from benchmarks.strength import openings, players
from games.ai.analysis import analyse_state
from games.desk.signs import grades, suspicion
from games.desk.signs.grades import Grade, Tally
from games.engine import Draws, Game, Ruleset, Side, pdn
from games.engine.american_openings import BALLOTS

SOON, CAREER = 20, 200
CAREERS = 10_000
RESAMPLES, CAREERS_A_RESAMPLE = 100, 200
# The games from this number on are for choosing the site's settings.
FIRST_TUNING_GAME = 1000
# A game is given up at this lead, a little beyond where the site stops grading.
HOPELESS = grades.DECIDED_LEAD + 20

AMERICAN, STANDARD = (Ruleset.AMERICAN, Draws.TOURNAMENT), (Ruleset.AMERICAN, Draws.STANDARD)
RUSSIAN, LARGE = (Ruleset.RUSSIAN, Draws.TOURNAMENT), (Ruleset.INTERNATIONAL_10, Draws.TOURNAMENT)
OTHERS = ("pool", "brazilian", "italian", "spanish", "czech")
# The player, the rules, and the size of the pool. `5/3` tosses a coin between two players for each move.
ROWS = [
    ("5", *AMERICAN, 36),
    ("5", *STANDARD, 120),
    ("4", *STANDARD, 180),
    ("4", *AMERICAN, 60),
    *((level, *AMERICAN, 30) for level in "321"),
    ("4", Ruleset.INTERNATIONAL, Draws.STANDARD, 60),
    ("4", *RUSSIAN, 120),
    *(("4", Ruleset(name), Draws.TOURNAMENT, 48) for name in OTHERS),
    ("4", *LARGE, 120),
    ("5", *RUSSIAN, 96),
    ("5", *LARGE, 12),
    ("5:network=false", *AMERICAN, 12),
    ("5/3", *AMERICAN, 12),
]


def examine(game: Game, side: Side, opening_turns: int) -> Tally:
    graded = (grades.grade(*move) for move in grades.moves_to_grade(game, side, opening_turns))
    return Tally.of(takewhile(lambda grade: grade is not Grade.DECIDED, graded))


@cache
def play(name: str, ruleset: Ruleset, draws: Draws, number: int) -> Tally:
    """Every search is limited by nodes, so the same number gives the same game on any machine."""
    rng, game = random.Random(f"{name} {ruleset} {draws} {number}"), Game(ruleset, draws)
    for move in openings.choose(ruleset, draws, rng.randrange(len(BALLOTS)), rng, varied=False):
        game.play(move)
    opening_turns, side = len(game.moves), list(Side)[number % 2]
    own, opponent = [players.make(one) for one in name.split("/")], players.make("234"[number % 3])
    while not (game.state.outcome or grades.is_past_grading(game.state, len(game.moves))):
        is_own = game.state.turn is side
        if is_own and abs(analyse_state(game.state, grades.QUICK[-1]).score) > HOPELESS:
            break
        seed = rng.getrandbits(32)
        game.play((own[seed % len(own)] if is_own else opponent)(game, seed))
    return examine(game, side, opening_turns)


def played_pool(name: str, ruleset: Ruleset, draws: Draws, games: int, first: int) -> list[Tally]:
    numbers = tqdm(range(first, first + games), leave=False, disable=None)
    return [play(name, ruleset, draws, number) for number in numbers]


def recorded_pool(path: Path, player: str, games: int) -> list[Tally]:
    """A sample of that player's games. The first three turns may be a ballot, and are left out."""
    seated = [
        (record, side)
        for record in pdn.read(path.read_bytes())
        for side, name in ((Side.RED, record.red), (Side.BLACK, record.black))
        if player.lower() in name.lower() and not record.fault
    ]
    if not seated:
        raise SystemExit(f"{path} has no game of {player}.")
    pool = []
    for record, side in tqdm(random.Random(0).sample(seated, min(games, len(seated))), disable=None):
        game = Game(record.ruleset, Draws.NONE, record.fen)
        for move in record.moves[: grades.MOST_TURNS]:
            game.play(move)
        pool.append(examine(game, side, 3))
    return pool


def flagged(pool: Sequence[int], games: int, careers: int, rng: random.Random) -> float:
    """One look at a whole career finds every run that a look after each game would, and any longer ones."""
    return sum(suspicion.is_suspect(rng.choices(pool, k=games)) for _ in range(careers)) / careers


def flagged_with_interval(pool: Sequence[int], games: int) -> str:
    """The 90% interval is a bootstrap: it shows how much the luck of the pool matters."""
    rng = random.Random(0)
    again = sorted(
        flagged(rng.choices(pool, k=len(pool)), games, CAREERS_A_RESAMPLE, rng) for _ in range(RESAMPLES)
    )
    low, high = again[RESAMPLES // 20], again[-1 - RESAMPLES // 20]
    return f"{flagged(pool, games, CAREERS, rng):.1%} ({low:.1%} to {high:.1%})"


def report(title: str, pool: Sequence[Tally]) -> None:
    choices, found, mistakes = map(sum, zip(*pool, strict=True))
    points = list(map(suspicion.points, pool))
    print(
        f"{title}: {len(pool)} games, {choices / len(pool):.1f} real choices a game, "
        f"the engine's move in {found / max(1, choices):.0%}, a mistake in {mistakes / max(1, choices):.0%}. "
        f"Flagged within {SOON} games: {flagged_with_interval(points, SOON)}; "
        f"within {CAREER}: {flagged_with_interval(points, CAREER)}",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure how often the desk flags each kind of player.")
    parser.add_argument("--player", help="only this one: as in benchmarks.match, or a name in the PDN file")
    parser.add_argument("--pdn", type=Path, help="real games, in place of played ones")
    parser.add_argument("--ruleset", type=Ruleset, choices=list(Ruleset), default=Ruleset.AMERICAN)
    parser.add_argument("--draws", type=Draws, choices=list(Draws), default=Draws.TOURNAMENT)
    parser.add_argument("--games", type=int, default=60, help="the size of that player's pool")
    parser.add_argument("--tuning", action="store_true", help="use the games that may be tuned on")
    asked = parser.parse_args()
    if asked.pdn and not asked.player:
        parser.error("--pdn needs --player.")
    if asked.games < 1:
        parser.error("--games must be at least 1.")
    if asked.draws not in asked.ruleset.draws:
        parser.error(f"{asked.ruleset} has no {asked.draws} draws.")
    if asked.pdn:
        report(asked.player, recorded_pool(asked.pdn, asked.player, asked.games))
        return
    first = FIRST_TUNING_GAME if asked.tuning else 0
    rows = [(asked.player, asked.ruleset, asked.draws, asked.games)] if asked.player else ROWS
    for name, ruleset, draws, games in rows:
        report(f"{name}, {ruleset}, {draws} draws", played_pool(name, ruleset, draws, games, first))
    if not asked.player:
        copied = played_pool("5", *AMERICAN, 30, first)
        report("5 in half of the games and 3 in the rest", copied + played_pool("3", *AMERICAN, 30, first))


if __name__ == "__main__":
    main()
