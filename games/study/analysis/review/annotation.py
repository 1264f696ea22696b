"""A review as notes on the game's moves, for a PDN file."""

from django.utils.translation import gettext, gettext_lazy

from games.ai import tactics
from games.engine import tree
from games.engine.tree import Line
from games.study.analysis.review.reports import Report

_NOTES = {
    "inaccuracy": ("?!", gettext_lazy("An inaccuracy.")),
    "mistake": ("?", gettext_lazy("A mistake.")),
    "blunder": ("??", gettext_lazy("A blunder.")),
}
_BETTER_TURNS = 6


def annotate(line: Line[str], report: Report) -> None:
    """The line's own marks and comments come first."""
    for index, (turn, verdict) in enumerate(zip(report.turns, report.judged, strict=True)):
        if not verdict.better:
            continue
        said, (mark, grade) = line.annotate(index), _NOTES[verdict.grade]
        if not any(own[0] in "!?" for own in said.marks):
            said.marks.insert(0, mark)
        better = gettext("{move} was better.").format(move=verdict.better)
        said.comment = tree.plain_comment(said.comment, str(grade), str(verdict.sentence), better)
        if all(other.moves[0] != str(verdict.better) for other in said.variations):
            best = tactics.first_turns(turn.state, turn.before.moves, _BETTER_TURNS)
            moves = best if best and best[0] == verdict.better else (verdict.better,)
            said.variations.append(Line([str(move) for move in moves]))
