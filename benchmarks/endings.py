"""How often level 5 wins won endings against the tablebase's longest defence.

python -m benchmarks.endings american --pieces 5 --draws standard
python -m benchmarks.endings american --pieces 6 --player 5:tablebase_pieces=5
python -m benchmarks.endings russian

Six pieces need `crownhead build_endgames`. The positions are random, with no capture pending, the sides
nearly even or three against one, and no win that a short search finds.
"""

import argparse
import random
import statistics
from collections.abc import Iterator

from tqdm import tqdm

from benchmarks.strength import players
from games.ai import perfect
from games.ai.analysis import Limit, Options, analyse_state
from games.ai.tablebase import files
from games.ai.tablebase.material import shipped_pieces
from games.engine import Draws, Game, Position, Ruleset, Side, State

_SHORT_SEARCH = Limit(nodes=5_000)


def won_positions(ruleset: Ruleset, draws: Draws, pieces: int, rng: random.Random) -> Iterator[State]:
    board = ruleset.board
    while True:
        squares = rng.sample(board.squares, pieces)
        fewer = rng.choice((1, 2)) if pieces == 4 else pieces // 2
        red, black = frozenset(squares[fewer:]), frozenset(squares[:fewer])
        crowned = red & board.crowning_row[Side.RED] | black & board.crowning_row[Side.BLACK]
        kings = crowned | {square for square in squares if rng.random() < 0.4}
        state = State(ruleset, draws, Position(Side.RED, red, black, kings))
        if state.outcome or state.legal_moves[0].captured or not perfect.score(state).is_win:
            continue
        if not analyse_state(state, _SHORT_SEARCH, options=Options(tablebase_pieces=pieces - 1)).score.is_win:
            yield state


def play_out(start: State, player: players.Player, rng: random.Random) -> Game:
    game = Game(start.ruleset, start.draws, start.fen)
    while perfect.score(game.state) != perfect.DRAW and not game.outcome:
        if game.state.turn is start.turn:
            game.play(player(game, rng.getrandbits(32)))
        else:
            game.play(rng.choice(perfect.best_moves(game.state, game.legal_moves())[0]))
    return game


def main() -> None:
    parser = argparse.ArgumentParser(description="Play won endings out against the tablebase.")
    parser.add_argument("ruleset", type=Ruleset, choices=list(Ruleset))
    parser.add_argument("--draws", type=Draws, choices=list(Draws), default=Draws.TOURNAMENT)
    parser.add_argument("--pieces", type=int, choices=[4, 5, 6], help="by default, as many as are shipped")
    parser.add_argument("--positions", type=int, default=200)
    parser.add_argument("--player", default="5", help=players.make.__doc__)
    parser.add_argument("--seconds", type=float, help="for each move, in place of the level's budget")
    asked = parser.parse_args()
    asked.pieces = asked.pieces or shipped_pieces(asked.ruleset)
    if asked.draws not in asked.ruleset.draws:
        parser.error(f"{asked.ruleset} has no {asked.draws} draws.")
    if asked.pieces > files.most_pieces(asked.ruleset):
        if not files.can_grow(asked.ruleset):
            parser.error(f"{asked.ruleset} has no tablebase of {asked.pieces} pieces.")
        parser.error(f"Run `crownhead build_endgames --ruleset {asked.ruleset}` first.")
    player, rng = players.make(asked.player, asked.seconds), random.Random(1)
    starts = won_positions(asked.ruleset, asked.draws, asked.pieces, random.Random(0))
    games = [
        play_out(next(starts), player, rng) for _ in tqdm(range(asked.positions), leave=False, disable=None)
    ]
    lengths = [len(game.moves) for game in games if game.outcome and game.outcome.winner is Side.RED]
    print(f"{asked.player} won {len(lengths)} of {len(games)}", end="")
    print(
        f", in a median of {statistics.median(lengths):.0f} turns and at most {max(lengths)}"
        if lengths
        else ""
    )


if __name__ == "__main__":
    main()
