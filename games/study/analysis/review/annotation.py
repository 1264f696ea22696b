"""A review as notes on the game's moves, for a PDN file."""

from games.ai import tactics
from games.engine import tree
from games.engine.tree import Line
from games.study.analysis.review.reports import Report

_MARKS = {"inaccuracy": "?!", "mistake": "?", "blunder": "??"}
_GRADES = {"inaccuracy": "An inaccuracy.", "mistake": "A mistake.", "blunder": "A blunder."}
_BETTER_TURNS = 6


def annotate(line: Line[str], report: Report) -> None:
    """The line's own marks and comments come first."""
    for index, (turn, verdict) in enumerate(zip(report.turns, report.judged, strict=True)):
        if verdict.grade not in _MARKS:
            continue
        said = line.annotate(index)
        if not any(mark[0] in "!?" for mark in said.marks):
            said.marks.insert(0, _MARKS[verdict.grade])
        better = f"{verdict.better} was better." if verdict.better else ""
        said.comment = tree.plain_comment(said.comment, _GRADES[verdict.grade], verdict.sentence, better)
        if verdict.better and all(other.moves[0] != str(verdict.better) for other in said.variations):
            best = tactics.first_turns(turn.state, turn.before.moves, _BETTER_TURNS)
            moves = best if best and best[0] == verdict.better else (verdict.better,)
            said.variations.append(Line([str(move) for move in moves]))
