"""Accounts of known strength, and their games. The site's own code rates each game."""

import random
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import timedelta
from itertools import count

from django.db import transaction
from django.utils import timezone

from accounts.identity.visitors import Visitor
from accounts.models import Rating, Result, Unrated, User, Verdict
from accounts.ratings import ladder
from accounts.ratings.results import record_result
from games.engine import Draws, Ruleset, Side
from games.models import Match
from games.play import level_ratings, setup
from tests.support.farming import outcomes

WIN, DRAW, LOSS = Side.RED, None, Side.BLACK
RULESET = Ruleset.AMERICAN
A_GAME = timedelta(minutes=10)
TURNS = 50


@dataclass(frozen=True)
class Player:
    user_id: int
    strength: float

    @property
    def stored(self) -> Rating:
        return Rating.objects.filter(user_id=self.user_id).first() or Rating()

    @property
    def rating(self) -> float:
        return self.stored.rating

    @property
    def provisional(self) -> bool:
        return self.stored.provisional


class World:
    """The player who is named first has Red."""

    def __init__(self, seed: int) -> None:
        self.rng, self.now, self._numbers = random.Random(seed), timezone.now(), count()

    def newcomer(self, strength: float) -> Player:
        return Player(User.objects.create(username=f"player{next(self._numbers)}").pk, strength)

    def regular(self, strength: float) -> Player:
        """Someone whose rating is established, and right."""
        player = self.newcomer(strength)
        rating = Rating(user_id=player.user_id, ruleset=RULESET, rating=strength, deviation=60)
        rating.played_at, rating.proven = self.now, strength
        ladder.save([rating], self.now)
        return player

    def roll(self, chances: outcomes.Chances) -> Side | None:
        return self.rng.choices([WIN, DRAW, LOSS], chances)[0]

    def play(self, player: Player, other: Player) -> None:
        self.arrange(player, other, self.roll(outcomes.between(player.strength, other.strength)))

    def arrange(self, player: Player, other: Player, winner: Side | None) -> None:
        """Two who have had their games for the day come back the next."""
        if self._record(player, winner, other) == Unrated.PAIR_LIMIT:
            self.now += timedelta(days=1)
            self._record(player, winner, other)

    def play_ai(self, player: Player, level: int | None = None, draws: Draws = Draws.TOURNAMENT) -> None:
        level = level or nearest_level(player)
        self._record(
            player, self.roll(outcomes.against_level(player.strength, level, draws)), level=level, draws=draws
        )

    def open_ai_game(self, player: Player, level: int, draws: Draws = Draws.TOURNAMENT) -> Match:
        """A real match, which the site refuses to a player who has too many open."""
        options = setup.Options(RULESET, draws, rated=True)
        return setup.start_on_screen(Visitor(player.user_id), options, Side.BLACK, level)

    def close_ai_game(self, player: Player, match: Match, winner: Side | None) -> None:
        Match.objects.filter(id=match.id).update(finished_at=self.now)
        match.seats.update(unfinished=False)
        self._record(player, winner, level=match.seat[Side.BLACK].ai_level, draws=Draws(match.draws))

    def _record(
        self,
        player: Player,
        winner: Side | None,
        other: Player | None = None,
        level: int | None = None,
        draws: Draws = Draws.TOURNAMENT,
    ) -> str:
        """No game is short or repeats a line: a farmer avoids both at no cost."""
        self.now += A_GAME
        name = str(next(self._numbers))
        results = [
            Result(
                user_id=own.user_id,
                match_id=name,
                finished_at=self.now,
                ruleset=RULESET,
                color=side,
                verdict={side: Verdict.WIN, side.opponent: Verdict.LOSS, None: Verdict.DRAW}[winner],
                reason="resigned" if winner else "agreed",
                turns=TURNS,
                opening=name,
                assisted=False,
                opponent_id=opponent.user_id if opponent else None,
                ai_level=level,
            )
            for side, own, opponent in ((Side.RED, player, other), (Side.BLACK, other, player))
            if own
        ]
        return record_result(results, level_ratings.opponent(RULESET, draws, level))[0].unrated_because


def nearest_level(player: Player) -> int:
    return min(outcomes.STRENGTHS, key=lambda level: abs(outcomes.STRENGTHS[level] - player.strength))


@contextmanager
def new_world(seed: int) -> Iterator[World]:
    """Leaves the database as it found it."""
    with transaction.atomic():
        yield World(seed)
        transaction.set_rollback(True)
