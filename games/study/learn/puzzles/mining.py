"""Finds puzzles in the AI's own games, and adds them to the shipped ones.

    python -m games.study.learn.puzzles.mining russian

Short searches gather far more likely positions than are needed. The long ones, which take most of the time,
are then spent only on those of the themes and grades that the set has fewest of.
"""

import argparse
import json
import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from tqdm import tqdm

from games.ai import tactics
from games.ai.analysis import Limit, analyse_state
from games.ai.lines import Analysis
from games.engine import Draws, Ruleset, State
from games.study.learn.puzzles import data_path, of_ruleset, standard
from games.study.learn.puzzles.judging import Grade, Puzzle, Theme

_GLANCE = 1_000
_SECOND_LOOK = 15_000
_FIRST_TURN = 8
_LONGEST_GAME = 140
_MOST_QUIET_TURNS = 8
# Added to each move's score, so that the games differ and are about a club player's.
_NOISE = 20
# Defences are common, and to look for one takes a second search of every level position.
_DEFENCES_EVERY = 3


def promising(ruleset: Ruleset, rng: random.Random, *, defences: bool) -> Iterator[State]:
    """The positions one move off an even game that look like puzzles at a glance.

    The search that sifts them also chooses the game's next move.
    """
    state, answers = State.start(ruleset, Draws.TOURNAMENT), set()
    for turn in range(_LONGEST_GAME):
        replies = [after for move in state.legal_moves if not (after := state.after(move)).outcome]
        if not replies or state.quiet > _MOST_QUIET_TURNS:
            return
        glances = [(after, analyse_state(after, Limit(_GLANCE))) for after in replies]
        for after, found in glances if turn >= _FIRST_TURN else ():
            # A chance often stands for several turns, and its puzzles would be near copies.
            if found.move not in answers and _looks_good(after, found, defences=defences):
                answers.add(found.move)
                yield State(ruleset, Draws.TOURNAMENT, after.position)
        state, found = min(glances, key=lambda glance: glance[1].score + rng.gauss(0, _NOISE))
        if abs(found.score) >= standard.WINNING:
            return


def _looks_good(state: State, found: Analysis, *, defences: bool) -> bool:
    lead = len(state.position.pieces(state.turn)) - len(state.position.pieces(state.turn.opponent))
    if lead > 0 or len(state.legal_moves) <= (2 if tactics.is_settled(state) else 1):
        return False
    return bool(
        standard.winning_point(state, found, _GLANCE)
        or (defences and standard.defending_point(state, found, _GLANCE))
    )


def gather(ruleset: Ruleset, games: int, rng: random.Random) -> Iterator[Puzzle]:
    """Puzzles as a short search sees them."""
    for game in tqdm(range(games), "Playing", unit="game", disable=None):
        for state in promising(ruleset, rng, defences=game % _DEFENCES_EVERY == 0):
            if puzzle := standard.examine(state, _SECOND_LOOK):
                yield puzzle


def verified(likely: Iterable[Puzzle], shipped: Sequence[Puzzle]) -> Iterator[Puzzle]:
    """The new ones that meet the standard. The next is always of the theme that has fewest so far."""
    waiting: dict[tuple[Theme, Grade], list[Puzzle]] = defaultdict(list)
    for one in likely:
        waiting[one.theme, one.grade].append(one)
    kept = list(shipped)
    while kinds := [kind for kind, puzzles in waiting.items() if puzzles]:
        themes, alike = Counter(one.theme for one in kept), Counter((one.theme, one.grade) for one in kept)
        tried = waiting[min(kinds, key=lambda kind: (themes[kind[0]], alike[kind]))].pop()
        puzzle = _is_new(tried, kept) and standard.examine(tried.start().state)
        if puzzle and _is_new(puzzle, kept):
            kept.append(puzzle)
            yield puzzle


def _is_new(puzzle: Puzzle, kept: Sequence[Puzzle]) -> bool:
    line = puzzle.solution
    return not any(one.fen == puzzle.fen or (len(line) > 1 and one.solution == line) for one in kept)


def main() -> None:
    parser = argparse.ArgumentParser(description="Add to a ruleset's shipped puzzles.")
    parser.add_argument("ruleset", type=Ruleset, choices=list(Ruleset))
    parser.add_argument("--add", type=int, default=320, help="at most this many puzzles")
    parser.add_argument("--games", type=int, default=120, help="more give more of the rare themes")
    parser.add_argument("--seed", type=int, default=1)
    asked = parser.parse_args()
    # The shipped ones stay, since their links must go on working.
    shipped = of_ruleset(asked.ruleset) if data_path(asked.ruleset).exists() else []
    likely = list(gather(asked.ruleset, asked.games, random.Random(asked.seed)))
    new = islice(verified(likely, shipped), asked.add)
    kept = [*shipped, *tqdm(new, "Checking", asked.add, unit="puzzle", disable=None)]
    rows = sorted([one.fen, " ".join(one.solution), one.theme, one.seed_rating] for one in kept)
    lines = ",\n".join(map(json.dumps, rows))
    data_path(asked.ruleset).write_text(f"[\n{lines}\n]\n", encoding="utf-8")
    print(f"Added {len(kept) - len(shipped)} puzzles, from {len(likely)} likely positions.")
    print("Now run: python -m games.study.learn.store_defences")


if __name__ == "__main__":
    main()
