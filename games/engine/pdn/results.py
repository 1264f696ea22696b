"""A game's result. In a record, 1-0 is a win for the first mover, however its ruleset writes that."""

import re

from games.engine.board import Side
from games.engine.messages import Message, Sentence, SideName, gettext_noop
from games.engine.rulesets import Ruleset

UNFINISHED, DRAWN, BOTH_LOST = "*", "1/2-1/2", "0-0"
WINNERS = {"1-0": Side.RED, "0-1": Side.BLACK}
RESULT_FOR = {side: result for result, side in WINNERS.items()} | {None: DRAWN}


class ResultName(Sentence):
    WON = gettext_noop("{side} won")
    DRAWN = gettext_noop("Drawn")
    BOTH_LOST = gettext_noop("Both lost")
    UNFINISHED = gettext_noop("No result")


def result_name(result: str, ruleset: Ruleset) -> Message:
    if result in WINNERS:
        return ResultName.WON(side=SideName(ruleset, WINNERS[result]))
    return {DRAWN: ResultName.DRAWN, BOTH_LOST: ResultName.BOTH_LOST}.get(result, ResultName.UNFINISHED)()


def result_names(ruleset: Ruleset) -> dict[str, Message]:
    return {result: result_name(result, ruleset) for result in (*WINNERS, DRAWN, BOTH_LOST, UNFINISHED)}


def standard_result(text: str) -> str:
    """1-0, 0-1, 1/2-1/2 or the double forfeit 0-0, for any way of writing them. Otherwise empty."""
    scores = re.findall(r"1/2|½|0[.,]5|\d", text[:20])
    if len(scores) != 2:
        return ""
    if scores[0] == scores[1]:
        return BOTH_LOST if scores[0] == "0" else DRAWN
    if scores[1] == "0":
        return "1-0"
    return "0-1" if scores[0] == "0" else ""
