"""The earlier names, until their users have moved."""

from functools import partial

from games.lobby import next_games
from games.play.policy import Action

offer = partial(next_games.ask, action=Action.REMATCH)
