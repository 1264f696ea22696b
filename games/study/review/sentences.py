"""The kinds of mistake, and the sentence that explains each."""

from enum import StrEnum

from games.ai.scores import ResultIn, Score
from games.study import wording


class Kind(StrEnum):
    SHOT_ALLOWED = "shot_allowed"
    HANGING = "hanging"
    SHOT_MISSED = "shot_missed"
    ENDING_SLIPPED = "ending_slipped"
    MATERIAL_LOST = "material_lost"
    MATERIAL_MISSED = "material_missed"
    KING_ALLOWED = "king_allowed"
    DRAW_ALLOWED = "draw_allowed"
    POOR_TRADE = "poor_trade"
    WEAKENED = "weakened"


_SENTENCES = {
    Kind.SHOT_ALLOWED: (
        "{played} allowed a {gain.taken:words}-for-{gain.given:words}: after {gain.line:moves}, "
        "{rival:side} has gained {gain.net:pieces}. {best} was better."
    ),
    Kind.HANGING: (
        "{played} left {gain.net:pieces} hanging: {rival:side} takes with {gain.line[0]}. {best} was better."
    ),
    Kind.SHOT_MISSED: (
        "{played} missed a {gain.taken:words}-for-{gain.given:words}: {gain.line:moves} "
        "would have gained {mover:side} {gain.net:pieces}."
    ),
    Kind.ENDING_SLIPPED: "{played} let a won ending slip: {best} would have won{how_soon}.",
    Kind.MATERIAL_LOST: (
        "{played} lost material by force: after {gain.line:moves}, "
        "{rival:side} has gained {gain.net:pieces}. {best} was better."
    ),
    Kind.MATERIAL_MISSED: (
        "{played} missed a chance: {gain.line:moves} would have gained {mover:side} {gain.net:pieces}."
    ),
    Kind.KING_ALLOWED: (
        "{played} let a king through: {rival:side} crowns on {square} after {run:moves}. {best} was better."
    ),
    Kind.DRAW_ALLOWED: "{played} ended the game in a draw, with {mover:side} ahead. {best} was better.",
    Kind.POOR_TRADE: "{played} led to a trade that suits {rival:side}: {trade:moves}. {best} was better.",
    Kind.WEAKENED: (
        "{played} weakened {mover:side}’s position: {rival:side}’s best answer is {reply}. {best} was better."
    ),
}


def how_soon(win: Score) -> str:
    return wording.fill(" in {turns:turns}", turns=win.turns) if isinstance(win, ResultIn) else ""


def explain(kind: Kind, **parameters: object) -> str:
    return wording.fill(_SENTENCES[kind], **parameters)
