"""What to show after a wrong move in an exercise."""

from dataclasses import dataclass

from games.ai import tactics
from games.ai.analysis import Limit, Line
from games.engine import Move, State
from games.study.analysis.findings import examine
from games.study.wording import Sentence

EXERCISE_LIMIT = Limit(nodes=150_000)


class Say(Sentence):
    DRAWN = "That ends the game in a draw."
    WINS = "{rival:side} answers {reply}, and wins."
    TAKES = "{rival:side} takes {count:pieces} for nothing."
    COMES_OUT_AHEAD = "{rival:side} answers {reply}, and takes {taken:words} for {given:words}."
    GAINS = "{rival:side} answers {reply}, and goes on to win {count:pieces}."
    CROWNS = "{rival:side} answers {reply}, and gets a king."
    TAKES_OVER = "{rival:side} answers {reply}, and has the better game."
    TRADES = "That is only an even trade."
    TAKES_LESS = "That takes {count:pieces}, but there is a better move."
    HOLDS = "{rival:side} answers {reply}, and you win nothing."


@dataclass(frozen=True)
class Refutation:
    """`line` starts with the opponent's reply. The sentence claims only what it shows."""

    line: tuple[Move, ...]
    sentence: str
    # The line ends the game, or wins a piece or a king.
    is_concrete: bool = True


def defence(state: State, move: Move) -> Line:
    """The opponent's best line after the move, and their score. This searches."""
    return examine(state.after(move), EXERCISE_LIMIT)


def refute(state: State, move: Move, reply: Line) -> Refutation:
    """`reply` is the `defence` against the move."""
    reached = state.after(move)
    if reached.outcome:
        return Refutation((), Say.DRAWN())
    named = {"rival": reached.turn, "reply": reply.moves[0]}
    gain = tactics.material_gain(reached, reply.moves, already_down=len(move.captured))
    # A piece that goes well before the end is the plainer reason.
    if (mate := tactics.finish(reached, reply.moves)) and not (gain and len(gain.line) + 2 < len(mate)):
        return Refutation(mate, Say.WINS(**named))
    if gain:
        if gain.given:
            return Refutation(gain.line, Say.COMES_OUT_AHEAD(**named, taken=gain.taken, given=gain.given))
        say = Say.TAKES if len(gain.line) == 1 else Say.GAINS
        return Refutation(gain.line, say(**named, count=gain.net))
    is_ahead = reply.score.expected_result > 0.3
    if is_ahead and (run := tactics.crowning(reached, reply.moves)):
        return Refutation(run, Say.CROWNS(**named))
    line = tactics.until_settled(reached, reply.moves)
    if is_ahead:
        return Refutation(line, Say.TAKES_OVER(**named), is_concrete=False)
    taken, given = tactics.captures((move, *line))
    say = Say.TAKES_LESS if taken > given else Say.TRADES if taken == given > 0 else Say.HOLDS
    return Refutation(line, say(**named, count=taken - given), is_concrete=False)
