"""How often the coach lets a giveaway pass, and how often it stops a move for nothing.

    python -m benchmarks.coach american

The moves come from seeded games among levels 1 and 2 and the model beginner. The judge shares no code with
the coach but the referee and the search. It counts pieces by trying every line with the referee, and weighs
moves with a much longer search.
"""

import argparse
import random
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count, islice
from statistics import mean, median

from tqdm import tqdm

from games.ai import coach, levels
from games.ai.analysis import Limit, Options, analyse_state, warm_up
from games.ai.scores import MAN
from games.ai.tactics import Gain
from games.engine import Draws, Game, Move, Ruleset, Side, State
from tests.support import beginner

DEEP = Limit(nodes=1_000_000)
SHORT_TURNS = 5
LONG_TURNS = 9
# In hundredths of a man. From this cost up to a whole man, the coach may warn or not.
HARMLESS = 10


def weak_moves(ruleset: Ruleset, first_seed: int) -> Iterator[tuple[State, Move]]:
    """Only those where the player had a choice."""
    for seed in count(first_seed):
        rng, game = random.Random(seed), Game(ruleset)
        level_of = {side: rng.choice((None, 1, 2)) for side in Side}
        while not game.outcome:
            state, level, luck = game.state, level_of[game.state.turn], rng.getrandbits(32)
            move = levels.move_for(state, level, luck) if level else beginner.choose_move(game, luck)
            if len(state.legal_moves) > 1:
                yield state, move
            game.play(move)


def can_force(state: State, taker: Side, pieces: int, turns: int) -> bool:
    """Whether, against any defence, `taker` is that many pieces up on now once no capture is left."""
    moves = state.legal_moves
    if not (moves and moves[0].captured) and (pieces <= 0 or turns <= 0 or not moves):
        return pieces <= 0
    choose, sign = (any, -1) if state.turn is taker else (all, 1)
    return choose(
        can_force(state.after(move), taker, pieces + sign * len(move.captured), turns - 1) for move in moves
    )


def loses(state: State, move: Move, pieces: int, turns: int) -> bool:
    # The last turn of a loss is a capture, which is played out in any case.
    return can_force(state.after(move), state.turn.opponent, pieces + len(move.captured), turns - 1)


def can_avoid(state: State, pieces: int, turns: int) -> bool:
    return not all(loses(state, move, pieces, turns) for move in state.legal_moves)


def is_needless_loss(state: State, move: Move) -> bool:
    """It soon loses pieces by force, and another move does more than put that off by one move."""
    for turns in range(1, SHORT_TURNS + 1, 2):
        lost = next(pieces for pieces in count() if not loses(state, move, pieces + 1, turns))
        if lost and can_avoid(state, lost, turns + 2):
            return True
    return False


def turns_to_lose(state: State, move: Move, pieces: int) -> int | None:
    return next((turns for turns in range(1, LONG_TURNS + 1, 2) if loses(state, move, pieces, turns)), None)


def cost(state: State, move: Move) -> int:
    """How much less it scores than the best other move."""
    others = [one for one in state.legal_moves if one != move]
    best, played = (
        analyse_state(state, DEEP, bonuses=dict.fromkeys(moves, 0), options=Options(tablebase_pieces=0)).score
        for moves in (others, [move])
    )
    if best.is_loss or played.is_win:
        # A slower forced win, or a quicker forced loss, is neither costly nor harmless.
        return HARMLESS if best > played else 0
    return best - played


@dataclass(frozen=True)
class Case:
    state: State
    move: Move
    warning: Gain | None
    seconds: float
    is_needless_loss: bool
    # Only of a move that was stopped or is a needless loss.
    cost: int

    @property
    def is_false_alarm(self) -> bool:
        if not self.warning:
            return False
        return self.cost < HARMLESS or not turns_to_lose(self.state, self.move, self.warning.net)

    @property
    def is_doubtful(self) -> bool:
        """The warning is true and the move is worse, but every other move loses as many pieces as soon."""
        if not self.warning or self.is_false_alarm:
            return False
        turns = turns_to_lose(self.state, self.move, self.warning.net) or 0
        return not can_avoid(self.state, self.warning.net, turns)


def examine(state: State, move: Move) -> Case:
    began = time.thread_time()
    warning = coach.punishment(state, move)
    seconds = time.thread_time() - began
    # Like the coach, the judge does not let the draw count excuse a loss.
    state = State(state.ruleset, Draws.TOURNAMENT, state.position)
    is_needless = is_needless_loss(state, move)
    return Case(
        state, move, warning, seconds, is_needless, cost(state, move) if warning or is_needless else 0
    )


def share(some: int, among: int) -> str:
    return f"{some} of {among} ({some / max(among, 1):.2%})"


def report(cases: Sequence[Case]) -> None:
    giveaways = [case for case in cases if case.is_needless_loss and case.cost >= MAN]
    lesser = [case for case in cases if case.is_needless_loss and MAN // 2 <= case.cost < MAN]
    misses = [case for case in giveaways if not case.warning]
    false_alarms = [case for case in cases if case.is_false_alarm]
    for name, faults in (("Missed", misses), ("False alarm", false_alarms)):
        for case in faults:
            print(f"{name}: {case.move} in {case.state.fen}, which costs {case.cost}")
    print("Giveaways missed:", share(len(misses), len(giveaways)))
    print("Losses of half a man to a man missed:", share(sum(not one.warning for one in lesser), len(lesser)))
    print("False alarms among the other moves:", share(len(false_alarms), len(cases) - len(giveaways)))
    print("False alarms among warnings:", share(len(false_alarms), sum(bool(one.warning) for one in cases)))
    print("Doubtful warnings:", sum(case.is_doubtful for case in cases))
    times = sorted(1000 * case.seconds for case in cases)
    print(
        f"Processor time: median {median(times):.0f} ms, mean {mean(times):.0f} ms, most {times[-1]:.0f} ms"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the coach's misses and false alarms.")
    parser.add_argument("ruleset", type=Ruleset, choices=list(Ruleset))
    parser.add_argument("--moves", type=int, default=5000)
    parser.add_argument("--seed", type=int, default=0, help="of the first game")
    asked = parser.parse_args()
    warm_up()
    moves = islice(weak_moves(asked.ruleset, asked.seed), asked.moves)
    report([examine(*one) for one in tqdm(moves, "Judging", asked.moves, leave=False)])


if __name__ == "__main__":
    main()
