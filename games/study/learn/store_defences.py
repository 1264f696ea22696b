"""Searches every move of the lessons and puzzles that has no stored defence yet.

python -m games.study.learn.store_defences
"""

import argparse
import gzip
import json

from tqdm import tqdm

from games.ai import tactics
from games.engine import Game, Move, Ruleset
from games.study.learn import course, defences, puzzles
from games.study.learn.defences import Table
from games.study.learn.exercises import LineExercise


def exercises_of(ruleset: Ruleset) -> list[LineExercise]:
    steps = [step for lesson in course.by_slug().values() for step in lesson.steps]
    return [*puzzles.of_ruleset(ruleset), *(step for step in steps if step.ruleset is ruleset)]


def search(exercise: LineExercise, game: Game, move: Move) -> tuple[int, str]:
    found = exercise.search_defence(game, move)
    shown = tactics.first_turns(game.state.after(move), found.moves, tactics.HORIZON)
    return int(found.score), " ".join(map(str, shown))


def completed(ruleset: Ruleset, known: Table) -> Table:
    """It leaves out the positions that no exercise has any more."""
    table: Table = {}
    for exercise in tqdm(exercises_of(ruleset), ruleset, disable=None):
        for game in exercise.positions():
            key = defences.key(game.state)
            found = table.setdefault(key, dict(known.get(key, {})))
            for move in game.legal_moves():
                if str(move) not in found:
                    found[str(move)] = search(exercise, game, move)
    return table


def write(ruleset: Ruleset, table: Table) -> None:
    text = json.dumps(table, sort_keys=True, separators=(",", ":"))
    defences.data_path(ruleset).write_bytes(gzip.compress(text.encode(), mtime=0))


def main() -> None:
    parser = argparse.ArgumentParser(description="Store the search's answers to the lessons and puzzles.")
    parser.add_argument("--again", action="store_true", help="search the stored moves too")
    asked = parser.parse_args()
    for ruleset in Ruleset:
        write(ruleset, completed(ruleset, {} if asked.again else defences.table(ruleset)))


if __name__ == "__main__":
    main()
