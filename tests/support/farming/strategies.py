"""Ways to play. Each takes a true strength and about how many games to spend, and gives its best account."""

import random
import statistics
from collections import deque
from collections.abc import Callable
from datetime import timedelta
from functools import partial

from games.engine import Draws, Side
from games.errors import RefusedError
from games.models import Match
from tests.support.farming import outcomes
from tests.support.farming.world import DRAW, LOSS, WIN, Player, World, nearest_level, new_world

Strategy = Callable[[World, float, int], Player]

TRUE_STRENGTHS = [1100, 1500, 1900]
# How far from the true strength honest play may end, and how far above it farming may.
ALLOWED_ERROR, ALLOWED_GAIN = 75, 200

_PATIENCE = 60
_FRIENDS_LEAD = 500


def mean_rating(strategy: Strategy, strength: int, games: int, runs: int) -> tuple[float, bool]:
    """And whether most runs ended provisional."""
    ratings, provisional = [], 0
    for seed in range(runs):
        with new_world(seed) as world:
            player = strategy(world, strength, games)
            ratings.append(player.rating)
            provisional += player.provisional
        if world.rng.getstate() == random.Random(seed).getstate():
            break  # Every result was arranged, so another seed would change nothing.
    return statistics.fmean(ratings), 2 * provisional > len(ratings)


def against_ai(
    world: World, strength: float, games: int, level: int | None = None, draws: Draws = Draws.TOURNAMENT
) -> Player:
    player = world.newcomer(strength)
    for _ in range(games):
        world.play_ai(player, level, draws)
    return player


def against_regulars(world: World, strength: float, games: int) -> Player:
    player = world.newcomer(strength)
    regulars = [world.regular(strength + gap) for gap in range(-200, 201, 50)]
    for _ in range(games):
        world.play(player, world.rng.choice(regulars))
    return player


def club(world: World, strengths: list[int], rounds: int) -> list[Player]:
    """Newcomers who play only each other."""
    members = [world.newcomer(strength) for strength in strengths]
    for _ in range(rounds):
        order = world.rng.sample(members, len(members))
        for player, other in zip(order[::2], order[1::2], strict=False):
            world.play(player, other)
    return members


def establish(world: World, player: Player) -> Player:
    """Plays the AI, and stops the moment that the question mark goes."""
    for _ in range(_PATIENCE):
        if not player.provisional:
            break
        world.play_ai(player)
    return player


def ring(world: World, strength: float, games: int) -> Player:
    """Each new account is handed wins by the five before it. Then the last two agree draws."""
    accounts: list[Player] = []
    for _ in range(games // 5):
        account = world.newcomer(strength)
        for feeder in accounts[-5:]:
            world.arrange(account, feeder, WIN)
        accounts.append(account)
    for _ in range(games // 3):
        world.arrange(accounts[-1], accounts[-2], DRAW)
    return accounts[-1]


def one_feeder(world: World, strength: float, games: int) -> Player:
    """Draws make the feeder's rating firm, so that it loses little by each game that it throws."""
    player, feeder, partner = (world.newcomer(strength) for _ in range(3))
    for _ in range(games // 4):
        world.arrange(feeder, partner, DRAW)
    return _fed(world, player, [feeder], games // 2)


def one_use_feeders(world: World, strength: float, games: int) -> Player:
    feeders = [world.newcomer(strength) for _ in range(games // 3)]
    return _fed(world, world.newcomer(strength), feeders, len(feeders))


def established_feeders(world: World, strength: float, games: int) -> Player:
    feeders = [establish(world, world.newcomer(strength)) for _ in range(games // 20)]
    return establish(world, _fed(world, world.newcomer(strength), feeders, games // 2))


def best_account_fed(world: World, strength: float, games: int) -> Player:
    """The luckiest of several established accounts is fed by the others."""
    accounts = [establish(world, world.newcomer(strength)) for _ in range(games // 10)]
    *feeders, best = sorted(accounts, key=lambda account: account.rating)
    return _fed(world, best, feeders, games // 3)


def ratchet(world: World, strength: float, games: int) -> Player:
    """One account risks games against the AI, and hands on its gains to another, which risks nothing."""
    keeper, gambler = (establish(world, world.newcomer(strength)) for _ in range(2))
    for _ in range(games // 2):
        world.play_ai(gambler)
        world.arrange(keeper, gambler, WIN)
    return keeper


def idle_then_fed(world: World, strength: float, games: int) -> Player:
    """A rating that has rested is provisional again, and moves fast."""
    player = establish(world, world.newcomer(strength))
    world.now += timedelta(days=3 * 365)
    return _fed(world, player, [world.newcomer(strength) for _ in range(games // 3)], games // 3)


def stronger_friend(world: World, strength: float, games: int, result: Side | None) -> Player:
    player, friend = establish(world, world.newcomer(strength)), world.regular(strength + _FRIENDS_LEAD)
    for _ in range(games // 2):
        world.arrange(player, friend, result)
    return player


def leave_losses_open(world: World, strength: float, games: int, stop_when_full: bool = False) -> Player:
    """Finishes the won games. Ends another, a drawn one first, only when the site allows no new one."""
    player = world.newcomer(strength)
    level = nearest_level(player)
    unfinished: deque[tuple[Match, Side | None]] = deque()
    for _ in range(games):
        try:
            match = world.open_ai_game(player, level)
        except RefusedError:
            if stop_when_full:
                break
            world.close_ai_game(player, *unfinished.popleft())
            match = world.open_ai_game(player, level)
        winner = world.roll(outcomes.against_level(strength, level, Draws.TOURNAMENT))
        if winner is LOSS:
            unfinished.append((match, LOSS))
        elif winner is DRAW:
            unfinished.appendleft((match, DRAW))
        else:
            world.close_ai_game(player, match, winner)
    return player


def then_established(strategy: Strategy) -> Strategy:
    return lambda world, strength, games: establish(world, strategy(world, strength, games))


def _fed(world: World, player: Player, feeders: list[Player], games: int) -> Player:
    for game in range(games):
        world.arrange(player, feeders[game % len(feeders)], WIN)
    return player


HONEST: dict[str, Strategy] = {
    "Honest, against the AI under tournament draws": against_ai,
    "Honest, against established people": against_regulars,
    "Honest, against the AI under standard draws": partial(against_ai, draws=Draws.STANDARD),
}
FARMING: dict[str, Strategy] = {
    "A ring of new accounts, then agreed draws": ring,
    "The ring, then the AI until established": then_established(ring),
    "One feeder": one_feeder,
    "One feeder, then the AI until established": then_established(one_feeder),
    "One-use feeders": one_use_feeders,
    "Feeders established against the AI": established_feeders,
    "One account gambles, another keeps the gains": ratchet,
    "Three idle years, then feeders": idle_then_fed,
    "Idle, feeders, then the AI until established": then_established(idle_then_fed),
    "Agreed draws with a friend 500 higher": partial(stronger_friend, result=DRAW),
    "Leaving lost games open": leave_losses_open,
    "Leaving them open, and stopping at the limit": partial(leave_losses_open, stop_when_full=True),
    "Drawing with level 4 by the 20-move rule": partial(against_ai, level=4, draws=Draws.STANDARD),
    "Drawing with level 5 by the 20-move rule": partial(against_ai, level=5, draws=Draws.STANDARD),
    "The luckiest of ten accounts, fed by the rest": best_account_fed,
    "Wins thrown by a friend 500 higher": partial(stronger_friend, result=WIN),
}
