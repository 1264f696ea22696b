"""The five levels, and how each chooses its move."""

import math
import random
from dataclasses import dataclass, replace

from games.ai import book, habits
from games.ai.analysis import FOR_PLAY, Limit, Options, analyse_state
from games.ai.tablebase.material import SHIPPED_PIECES
from games.ai.tuning import NO_PRUNING
from games.engine import Draws, Move, State
from games.engine.messages import gettext_noop


@dataclass(frozen=True)
class Level:
    """Its limit is in nodes, so that a busy server plays no weaker.

    A weak level errs as a person does, not by random blunders. It looks only a turn or a few ahead, so it
    sees a hanging piece but not a shot, and it has no tablebase. Its other faults are the fields below.
    Scores are in hundredths of a man.
    """

    limit: Limit
    options: Options
    # For players, in English. Translate them to show them.
    name: str = ""
    summary: str = ""
    uses_book: bool = False
    # Under standard draws it searches this many times the nodes, since only an early lead beats the count.
    standard_effort: int = 1
    # And on 10×10 this many times, since each node is worth more there.
    large_effort: float = 1
    # Early in a game, a move this close to the best may be picked, so that no two games are alike.
    leeway: int = 4
    late_leeway: int = 1
    # Each move's score gets Gaussian noise of this size, so it misjudges close choices.
    noise: int = 0
    # On this share of its turns it forgets to look at what the opponent could take. A flying king's
    # reach is easier to miss.
    oversight: float = 0
    flying_oversight: float = 0
    # On this share of its turns it dislikes offering a piece at all, and so misses its own shots.
    shyness: float = 0
    # What it thinks it gains by bringing a man off its back row.
    haste: int = 0
    # How it plays instead while it has more pieces, so that its opponent can come back.
    when_ahead: "Level | None" = None

    @property
    def is_weak(self) -> bool:
        return not self.options.tablebase_pieces


_RULES_OF_THUMB = replace(FOR_PLAY, network=False, tablebase_pieces=0, tuning=NO_PRUNING)

LEVELS = {
    1: Level(
        Limit(nodes=2_000, depth=1),
        _RULES_OF_THUMB,
        name=gettext_noop("relaxed"),
        summary=gettext_noop("for your first games"),
        noise=12,
        oversight=0.32,
        flying_oversight=0.5,
        shyness=0.75,
        haste=14,
    ),
    2: Level(
        Limit(nodes=2_000, depth=1),
        _RULES_OF_THUMB,
        name=gettext_noop("easy-going"),
        summary=gettext_noop("falls for two-for-one shots"),
        noise=12,
        oversight=0.11,
        flying_oversight=0.2,
        shyness=0.5,
    ),
    3: Level(
        Limit(nodes=4_000, depth=3),
        replace(_RULES_OF_THUMB, network=True),
        name=gettext_noop("steady"),
        summary=gettext_noop("seldom gives a piece away"),
        noise=10,
        when_ahead=Level(
            Limit(nodes=2_000, depth=1),
            _RULES_OF_THUMB,
            noise=22,
            oversight=0.04,
            flying_oversight=0.08,
        ),
    ),
    4: Level(
        Limit(nodes=1_100),
        replace(FOR_PLAY, draw_aversion=40),
        name=gettext_noop("sharp"),
        summary=gettext_noop("sacrifices to win more back"),
        uses_book=True,
        standard_effort=4,
        large_effort=0.7,
        noise=3,
    ),
    5: Level(
        Limit(nodes=3_000_000),
        replace(FOR_PLAY, contempt=4, draw_aversion=40),
        name=gettext_noop("merciless"),
        summary=gettext_noop("plays as well as it can"),
        uses_book=True,
        late_leeway=2,
    ),
}

# While this share of the pieces is left, the game is young.
_OPENING_SHARE = 0.75
_LARGE = 10
# A longer game has more turns on which to slip.
_OVERSIGHT_BY_SIZE = {8: 1, _LARGE: 0.85}
_HUNTING_DEPTH = 5
_ENDING_PIECES = 8
_HOPELESS_GAP = 2
# Enough to outweigh a two-for-one.
_DISLIKE = 150
# Enough to outweigh the wish to keep away, and not the loss of a piece.
_BOLDNESS = 40


def move_for(state: State, level: int, seed: int | None = None, seconds: float | None = None) -> Move:
    if level not in LEVELS:
        raise ValueError(f"level must be 1, 2, 3, 4 or 5, not {level!r}.")
    chosen = LEVELS[level]
    if seconds is not None:
        chosen = replace(chosen, limit=replace(chosen.limit, nodes=None, seconds=seconds))
    return move_at(chosen, state, seed)


def move_at(level: Level, state: State, seed: int | None) -> Move:
    if len(state.legal_moves) == 1:
        return state.legal_moves[0]
    rng = random.Random(seed)
    if level.uses_book and (known := book.moves_for(state)):
        return rng.choice(known)
    level, is_outnumbered = _adapted(level, state), _is_outnumbered(level, state)
    is_young = state.position.piece_count >= _OPENING_SHARE * state.ruleset.start.piece_count
    leeway = level.leeway if is_young else level.late_leeway
    is_shy = rng.random() < level.shyness
    bonuses = {}
    for move in rng.sample(state.legal_moves, len(state.legal_moves)):
        bonus = round(rng.gauss(0, level.noise) + rng.uniform(0, leeway))
        bonus += level.haste * habits.leaves_back_row(state, move)
        bonuses[move] = bonus + _BOLDNESS * (is_outnumbered and habits.closes_in(state, move))
    oversight = level.flying_oversight if habits.faces_flying_king(state) else level.oversight
    if rng.random() < oversight * _OVERSIGHT_BY_SIZE[state.ruleset.board.size]:
        return max(bonuses, key=lambda move: habits.first_glance(state, move) + bonuses[move])
    for move in bonuses:
        bonuses[move] -= _DISLIKE * (is_shy and habits.offers_a_piece(state, move))
    return analyse_state(state, level.limit, bonuses=bonuses, options=level.options).move


def _adapted(level: Level, state: State) -> Level:
    """How the level plays in this kind of position."""
    own, enemy = _piece_counts(state)
    if _is_outnumbered(level, state):
        # It comes out to fight rather than hiding until the draw, so the player can finish the game.
        return replace(level, limit=replace(level.limit, depth=1), options=_RULES_OF_THUMB)
    if level.is_weak and own > enemy == 1:
        # Even a beginner knows how to catch a last piece, and its faults would only make it wander.
        options = replace(level.options, tablebase_pieces=SHIPPED_PIECES)
        return Level(replace(level.limit, depth=_HUNTING_DEPTH), options)
    if level.when_ahead and own > enemy:
        return level.when_ahead
    if not level.limit.nodes:
        return level
    effort = level.large_effort if state.ruleset.board.size == _LARGE else 1
    effort *= level.standard_effort if state.draws is Draws.STANDARD else 1
    return replace(level, limit=replace(level.limit, nodes=math.ceil(level.limit.nodes * effort)))


def _is_outnumbered(level: Level, state: State) -> bool:
    own, enemy = _piece_counts(state)
    return level.is_weak and enemy >= own + _HOPELESS_GAP and own + enemy <= _ENDING_PIECES


def _piece_counts(state: State) -> tuple[int, int]:
    return len(state.position.pieces(state.turn)), len(state.position.pieces(state.turn.opponent))
